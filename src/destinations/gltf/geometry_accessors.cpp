#include "destinations/gltf/geometry_accessors.hpp"

#include <algorithm>

namespace unprefab {
namespace {

void write_bounds(JsonWriter& json, std::span<const Vec3> points, Vec3 start) {
    Vec3 lowest = start;
    Vec3 highest = start;
    for (const Vec3& point : points) {
        lowest = glm::min(lowest, point);
        highest = glm::max(highest, point);
    }
    json.member("min", lowest).member("max", highest);
}

template <class From, class Make>
Bytes mapped(const std::vector<From>& values, Make make) {
    std::vector<std::decay_t<std::invoke_result_t<Make, const From&>>> result(values.size());
    std::ranges::transform(values, result.begin(), make);
    return owned(std::move(result));
}

} // namespace

uint32_t GeometryAccessors::attribute(Bytes data, ComponentType component, std::string_view type) {
    return document_.add_accessor(std::move(data), component, type, geometry_.positions.size(), ViewTarget::vertices);
}

uint32_t GeometryAccessors::positions() {
    const std::vector<Vec3>& points = geometry_.positions;
    return once(&points, [&] {
        const auto [json, index] = document_.begin_accessor(ComponentType::f32, "VEC3", points.size());
        write_bounds(json, points, points.front());
        json.member("bufferView", document_.add_view(borrowed(points), ViewTarget::vertices)).end_object();
        return index;
    });
}

uint32_t GeometryAccessors::colors() {
    return once(&geometry_.colors, [&] {
        return attribute(mapped(geometry_.colors, [](Vec4 color) { return glm::clamp(color, 0.0F, 1.0F); }),
                         ComponentType::f32, "VEC4");
    });
}

uint32_t GeometryAccessors::uvs(size_t set) {
    const std::vector<Vec2>& values = geometry_.uvs[set];
    if (!values.empty()) return floats(values, "VEC2");
    if (set > 0) return uvs(set - 1);
    const Vec2 unitys_origin(0, 1);
    return once(&values, [&] {
        return attribute(owned(std::vector(geometry_.positions.size(), unitys_origin)), ComponentType::f32, "VEC2");
    });
}

uint32_t GeometryAccessors::joints() {
    return once(&geometry_.skin.front().joints,
                [&] { return attribute(mapped(geometry_.skin, &SkinWeights::joints), ComponentType::u16, "VEC4"); });
}

uint32_t GeometryAccessors::weights() {
    return once(&geometry_.skin.front().weights,
                [&] { return attribute(mapped(geometry_.skin, &SkinWeights::weights), ComponentType::f32, "VEC4"); });
}

uint32_t GeometryAccessors::indices(size_t submesh) {
    const std::vector<uint32_t>& values = geometry_.submeshes[submesh].indices;
    return once(&values, [&] {
        // The largest value of the type is reserved.
        const bool is_small = geometry_.positions.size() <= UINT16_MAX;
        return document_.add_accessor(
            is_small ? owned(std::vector<uint16_t>(values.begin(), values.end())) : borrowed(values),
            is_small ? ComponentType::u16 : ComponentType::u32, "SCALAR", values.size(), ViewTarget::indices);
    });
}

void GeometryAccessors::write_all() {
    positions();
    if (!geometry_.normals.empty()) normals();
    if (!geometry_.tangents.empty()) tangents();
    if (!geometry_.colors.empty()) colors();
    for (size_t set = 0; set < Geometry::uv_sets; ++set) {
        if (!geometry_.uvs[set].empty()) uvs(set);
        if (!geometry_.uvs_zw[set].empty()) uvs_zw(set);
    }
    if (!geometry_.skin.empty()) {
        joints();
        weights();
    }
    for (size_t submesh = 0; submesh < geometry_.submeshes.size(); ++submesh)
        if (!geometry_.submeshes[submesh].indices.empty()) indices(submesh);
    morph_targets();
}

uint32_t GeometryAccessors::morph_deltas(const std::vector<uint32_t>& vertices, const std::vector<Vec3>& deltas) {
    const size_t count = geometry_.positions.size();
    const auto [json, index] = document_.begin_accessor(ComponentType::f32, "VEC3", count);
    write_bounds(json, deltas, deltas.size() == count ? deltas.front() : Vec3(0));
    if (deltas.size() == count) {
        json.member("bufferView", document_.add_view(borrowed(deltas), ViewTarget::vertices));
    } else {
        // Some readers fail on an accessor with no data at all, so one that moves nothing gets a zero.
        const bool is_empty = deltas.empty();
        json.key("sparse").begin_object().member("count", is_empty ? 1 : deltas.size()).key("indices").begin_object();
        json.member("bufferView", document_.add_view(is_empty ? owned(std::vector{0U}) : borrowed(vertices)));
        json.member("componentType", static_cast<int>(ComponentType::u32)).end_object().key("values").begin_object();
        json.member("bufferView", document_.add_view(is_empty ? owned(std::vector{Vec3(0)}) : borrowed(deltas)));
        json.end_object().end_object();
    }
    json.end_object();
    return index;
}

const std::string& GeometryAccessors::morph_targets() {
    if (!morph_targets_.empty()) return morph_targets_;
    // Readers expect the same attributes in every target.
    const bool has_normals =
        !geometry_.normals.empty() &&
        std::ranges::any_of(geometry_.morph_targets, [](const MorphTarget& target) { return !target.normals.empty(); });
    JsonWriter json;
    json.begin_array();
    for (const MorphTarget& target : geometry_.morph_targets) {
        json.begin_object().member("POSITION", morph_deltas(target.vertices, target.positions));
        if (has_normals) json.member("NORMAL", morph_deltas(target.vertices, target.normals));
        json.end_object();
    }
    return morph_targets_ = json.end_array().take();
}

} // namespace unprefab
