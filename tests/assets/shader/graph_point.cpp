#include "assets/shader/graph_point.hpp"

#include <fmt/format.h>

namespace unprefab::test {
namespace {

using shading::Op;

Vec4 transformed(shading::Space space, Vec4 vector) {
    const Vec3 xyz(vector);
    const Vec3 object(10 * vector.w, 0, 0);
    const Vec3 camera = Vec3(12, 4, 10) * vector.w;
    const Vec3 results[] = {2.0F * xyz + object, (xyz - object) / 2.0F, xyz - camera, xyz + camera, xyz, xyz / 2.0F};
    return {results[static_cast<int>(space)], -vector.z};
}

Vec4 value_of(const shading::Graph& graph, const shading::Node& node, const std::vector<Vec4>& values) {
    const Vec4 inputs[] = {{0.25F, 0.75F, 0, 0}, {0.5F, 0.125F, 0, 0}, Vec4(0),      Vec4(0), {0.1F, 0.2F, 0.3F, 0.4F},
                           {1, 2, 3, 0},         {0, 0, 1, 0},         {1, 0, 0, 1}, Vec4(2), {12, 4, 10, 0},
                           {0.75F, 0.5F, 0, 0},  {200, 100, 0, 0},     Vec4(4),      Vec4(1)};
    const auto masked = [&](size_t index) {
        const int width = graph[node.arguments[index]].width;
        return values[node.arguments[index]] * Vec4(1, width > 1, width > 2, width > 3);
    };
    const Vec4 a = values[node.arguments[0]];
    Vec4 result(0);
    switch (node.op) {
    case Op::constant: return node.value;
    case Op::parameter:
        return graph.parameters[node.index].kind == shading::Parameter::Kind::tiling ? Vec4(1, 1, 0, 0) : Vec4(3);
    case Op::input: return inputs[node.index];
    case Op::unknown: return Vec4(NAN);
    case Op::flawed: return a;
    case Op::swizzle: return {a[node.swizzled(0)], a[node.swizzled(1)], a[node.swizzled(2)], a[node.swizzled(3)]};
    case Op::compose:
        for (int part = 0, next = 0; next < node.width; ++part)
            for (int i = 0; i < graph[node.arguments[part]].width; ++i)
                result[next++] = values[node.arguments[part]][i];
        return result;
    case Op::sample: return {a.x, a.y, 0.25F, 0.5F};
    case Op::scene_color: return Vec4(0.4F);
    case Op::scene_depth: return Vec4(8);
    case Op::transform: return transformed(static_cast<shading::Space>(node.index), a);
    case Op::dot: return Vec4(glm::dot(masked(0), masked(1)));
    case Op::cross: return {glm::cross(Vec3(a), Vec3(masked(1))), 0};
    case Op::length: return Vec4(glm::length(masked(0)));
    case Op::normalize: return glm::normalize(masked(0));
    case Op::unpack_normal:
        return {2 * a.x - 1, 2 * a.y - 1, std::sqrt(1 - glm::dot(2.0F * Vec2(a) - 1.0F, 2.0F * Vec2(a) - 1.0F)), 0};
    // Each value grows by a tenth of itself towards the right, and by a fifth upwards.
    case Op::derivative_x: return a * 0.1F;
    case Op::derivative_y: return a * 0.2F;
    default:
        for (int i = 0; i < 4; ++i)
            result[i] = apply(node.op, a[i], values[node.arguments[1]][i], values[node.arguments[2]][i]);
        return result;
    }
}

} // namespace

std::vector<float> value_at_point(const shading::Graph& graph, shading::NodeId id) {
    const std::vector<bool> is_used = shading::Surface{graph, id}.used_nodes();
    std::vector<Vec4> values(id + 1, Vec4(0));
    for (shading::NodeId next = 1; next <= id; ++next) {
        if (is_used[next]) values[next] = value_of(graph, graph[next], values);
        if (graph[next].width == 1) values[next] = Vec4(values[next].x);
    }
    return {&values[id].x, &values[id].x + graph[id].width};
}

shading::Surface surface_of(std::string_view sub_shader, const hlsl::Keywords& keywords) {
    const ShaderCode code(
        "a.shader",
        fmt::format(R"(Shader "A" {{ Properties {{ _N ("", Float) = 0 _T ("", 2D) = "" {{}} }} SubShader {{ {} }} }})",
                    sub_shader),
        nullptr);
    return code.read(code.shader().passes.at(0), {keywords});
}

shading::Surface fragment_of(std::string_view body, std::string_view before, const hlsl::Keywords& keywords) {
    return surface_of(fmt::format("Pass {{ CGPROGRAM\n#pragma vertex vert_img\n#pragma fragment frag\n{}\n"
                                  "float4 frag(float2 uv : TEXCOORD0) : SV_Target {{\n{}\n}}\nENDCG }}",
                                  before, body),
                      keywords);
}

std::vector<float> color_of(const shading::Surface& surface) {
    std::vector<float> color = value_at_point(surface.graph, surface.color);
    color.push_back(value_at_point(surface.graph, surface.alpha)[0]);
    return color;
}

} // namespace unprefab::test
