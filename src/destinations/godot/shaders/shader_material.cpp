#include "destinations/godot/shaders/shader_material.hpp"

#include "base/hash.hpp"
#include "convert/source_asset.hpp"
#include "convert/source_paths.hpp"
#include "destinations/godot/resources/imports.hpp"
#include "destinations/godot/shaders/map_shading.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

/// Godot has a hint for white, for black and for a flat normal, but none for Unity's grey.
ResourcePtr grey_texture() {
    Properties gradient;
    gradient.set("offsets", Variant::numbers("PackedFloat32Array", {0}))
        .set("colors", Variant::numbers("PackedColorArray", {0.5F, 0.5F, 0.5F, 0.5F}));
    Properties texture;
    texture.set("gradient", embedded_resource("Gradient", std::move(gradient))).set("width", 1);
    return embedded_resource("GradientTexture1D", std::move(texture));
}

Variant uniform_value(Project& project, const ShaderText::Uniform& uniform, bool is_gamma_space) {
    using Kind = shading::Parameter::Kind;
    const Shading::Value& value = *uniform.value;
    const Vec4 numbers = value.numbers;
    if (uniform.kind == Kind::texture) {
        if (!value.map) return value.usual.a == 0.5F ? grey_texture() : nullptr;
        // Compression would smear masks, noise and ramps.
        if (!value.is_srgb && !value.is_normal_map)
            return imported_image(project, value.map.image, ImageUse::data, value.map.has_mipmaps);
        return imported_image(project, value.map, value.is_normal_map);
    }
    if (uniform.kind == Kind::number) return numbers.x;
    if (uniform.kind == Kind::color && !is_gamma_space) return Variant::color(numbers, numbers.a);
    return Variant::numbers(uniform.kind == Kind::color ? "Color" : "Vector4",
                            {numbers.x, numbers.y, numbers.z, numbers.w});
}

/// The usual variant lies where the shader's file does. Any other has a hash in its name, the same in every run.
std::string shader_path(Project& project, const Shading& shading, size_t pass, const ShaderText& shader, bool is_toon) {
    std::string path = shading.source.asset
                           ? path_after_source(project.context, key_of(shading.source), "shader", "shaders")
                       : is_toon ? "shaders/toon"
                                 : "shaders/standard";
    if (pass > 0) path += fmt::format(".pass{}", pass + 1);
    if (!shading.is_plain_variant || !shader.has_usual_samplers)
        path += fmt::format("-{:08x}", hash64(as_bytes(shader.text)) & UINT32_MAX);
    return path + ".gdshader";
}

void report_shader_losses(Report& report, const Material& material, const Shading& shading) {
    std::set<std::string_view> losses;
    for (const ShadingPass& pass : shading.passes) {
        const shading::Surface& surface = *pass.surface;
        if (surface.specular != 0) losses.insert("a specular colour, which becomes metalness");
        const std::vector<bool> is_used = surface.used_nodes();
        for (shading::NodeId id = 0; id < is_used.size(); ++id) {
            const auto input = static_cast<shading::Input>(surface.graph[id].index);
            if (is_used[id] && surface.graph[id].op == shading::Op::input &&
                (input == shading::Input::uv2 || input == shading::Input::uv3))
                losses.insert("a third or fourth UV set, for which the second stands in");
        }
    }
    for (const auto& [key, value] : shading.values) {
        const TextureUse& map = value.map;
        if (map.uv_set > 1) losses.insert("a third or fourth UV set, for which the second stands in");
        if (material.shading && (map.wrap_u == Wrap::mirror || map.wrap_u != map.wrap_v))
            losses.insert("a map that is mirrored, or repeats one way only");
    }
    for (const std::string_view loss : losses)
        report.warn(Code::approximated, {material.source.path, material.name},
                    fmt::format("Godot's shader cannot show {}", loss));
    if (!losses.empty()) report.count_material(material.shader, ShaderMapping::approximate, 0);
}

Properties pass_chain(Project& project, const Material& material, const Shading& shading, ToonLight toon) {
    report_shader_losses(project.context.report, material, shading);
    const std::string title = !material.shading
                                  ? "Made by unprefab, for materials that a StandardMaterial3D cannot show."
                                  : fmt::format("{}, made by unprefab from {}", material.shader, shading.source.path);
    Properties properties;
    for (size_t index = shading.passes.size(); index-- > 0;) {
        const ShadingPass& pass = shading.passes[index];
        const ShaderText shader(shading, pass, title, project.context.settings.mirror, index == 0 ? toon : ToonLight());
        const ResourcePtr next =
            properties.empty() ? nullptr : embedded_resource("ShaderMaterial", std::exchange(properties, {}));
        if (index == 0) properties.set("resource_name", Variant::string(material.name));
        const std::string path = shader_path(project, shading, index, shader, material.toon.has_value());
        properties.set("render_priority", render_priority(pass.state), 0)
            .set("next_pass", next)
            .set("shader", project.save_text(path, "Shader", shader.text));
        for (const ShaderText::Uniform& uniform : shader.uniforms)
            properties.set("shader_parameter/" + uniform.name, uniform_value(project, uniform, shading.is_gamma_space));
    }
    return properties;
}

} // namespace

Properties shader_material(Project& project, const Material& material) {
    if (material.shading) return pass_chain(project, material, *material.shading, {});
    const MapShading maps(material);
    return pass_chain(project, material, maps.shading, maps.toon);
}

UniformChannel uniform_channel(const Shading& shading, uint32_t parameter) {
    using Kind = shading::Parameter::Kind;
    const auto& [key, value] = *std::next(shading.values.begin(), parameter / 4);
    const auto channel = static_cast<int>(parameter % 4);
    const bool is_color = key.second == Kind::color;
    UniformChannel result{{}, is_color && channel < 3 && !shading.is_gamma_space, value.numbers[channel]};
    std::string path = "shader_parameter/" + uniform_names(shading)[parameter / 4];
    if (key.second != Kind::number) path.append(":").push_back((is_color ? "rgba" : "xyzw")[channel]);
    for (const ShadingPass& pass : shading.passes) {
        for (const shading::Parameter& own : pass.surface->graph.parameters)
            if (own.name == key.first && own.kind == key.second) result.paths.push_back(path);
        path.insert(0, "next_pass:");
    }
    return result;
}

int render_priority(const RenderState& state) {
    constexpr int queues_per_priority = 8;
    if (state.blend == BlendMode::opaque) return 0;
    return std::clamp((state.queue - RenderState::transparent_queue + queues_per_priority - 1) / queues_per_priority,
                      -128, 127);
}

} // namespace unprefab::godot
