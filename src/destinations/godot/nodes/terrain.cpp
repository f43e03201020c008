#include "destinations/godot/nodes/terrain.hpp"

#include "destinations/godot/resources/imports.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

constexpr size_t layers_per_weight_map = 4;
constexpr size_t most_layers_with_normals = 6;

std::string terrain_shader(size_t layers, bool has_normals) {
    std::string uniforms;
    std::string body;
    for (size_t map = 0; map * layers_per_weight_map < layers; ++map) {
        uniforms += fmt::format("uniform sampler2D weights_{} : filter_linear, repeat_disable;\n", map);
        body += fmt::format("\tvec4 shares_{0} = texture(weights_{0}, UV);\n", map);
    }
    for (size_t layer = 0; layer < layers; ++layer) {
        uniforms +=
            fmt::format("\ngroup_uniforms layer_{0};\n"
                        "uniform sampler2D color_{0} : source_color, filter_linear_mipmap_anisotropic, repeat_enable;\n"
                        "uniform vec4 tint_{0} : source_color = vec4(1.0);\n"
                        "uniform vec4 tiling_{0}; // Scale and offset.\n"
                        "uniform vec2 metallic_smoothness_{0};\n",
                        layer);
        body +=
            fmt::format("\n\tshare = shares_{1}.{2};\n\tuv = UV * tiling_{0}.xy + tiling_{0}.zw;\n\ttotal += share;\n"
                        "\tcolor += share * tint_{0}.rgb * texture(color_{0}, uv).rgb;\n\tfinish += share * "
                        "metallic_smoothness_{0};\n",
                        layer, layer / layers_per_weight_map, "rgba"[layer % layers_per_weight_map]);
        if (!has_normals) continue;
        uniforms += fmt::format("uniform sampler2D normal_{0} : hint_normal, filter_linear_mipmap, repeat_enable;\n"
                                "uniform float normal_scale_{0} = 1.0;\n",
                                layer);
        body += fmt::format("\tslope += share * normal_scale_{0} * (texture(normal_{0}, uv).xy - 0.5);\n", layer);
    }
    return fmt::format(
        "// Blends a terrain's layers by their painted weights.\nshader_type spatial;\n\n{}\nvoid fragment() {{\n"
        "\tfloat share;\n\tvec2 uv;\n\tfloat total = 0.0001;\n\tvec3 color = vec3(0.0);\n\tvec2 finish = "
        "vec2(0.0);\n{}{}\n"
        "\tALBEDO = color / total;\n\tMETALLIC = finish.x / total;\n\tROUGHNESS = 1.0 - finish.y / total;\n{}}}\n",
        uniforms, has_normals ? "\tvec2 slope = vec2(0.0);\n" : "", body,
        has_normals ? "\tNORMAL_MAP = vec3(0.5 + slope / total, 1.0);\n" : "");
}

} // namespace

ResourcePtr terrain_material(Builder& builder, const Terrain& terrain) {
    constexpr float missing_grey = 0.3F;
    const std::vector<TerrainLayer>& layers = terrain.layers;
    if (layers.empty() || layers.size() > most_terrain_layers) return nullptr;
    const bool wants_normals =
        std::ranges::any_of(layers, [](const TerrainLayer& layer) { return layer.normal_map != nullptr; });
    const bool has_normals = wants_normals && layers.size() <= most_layers_with_normals;
    if (wants_normals && !has_normals)
        builder.warn(Code::approximated, terrain.node,
                     fmt::format("a terrain with more than {} layers is drawn without their normal maps",
                                 most_layers_with_normals));
    if (std::ranges::any_of(layers, [](const TerrainLayer& layer) { return layer.mask_map != nullptr; }))
        builder.warn(Code::approximated, terrain.node, "the mask maps of a terrain's layers are not applied");

    Project& project = builder.project;
    Properties properties;
    properties.set("shader", project.save_text(fmt::format("unprefab/terrain_{}{}.gdshader", layers.size(),
                                                           has_normals ? "_normals" : ""),
                                               "Shader", terrain_shader(layers.size(), has_normals)));
    const auto set = [&](std::string_view name, size_t index, Variant value) {
        properties.set(fmt::format("shader_parameter/{}_{}", name, index), std::move(value));
    };
    for (size_t map = 0; map < terrain.weight_maps.size(); ++map)
        set("weights", map, imported_image(project, terrain.weight_maps[map], ImageUse::data, false));
    for (size_t i = 0; i < layers.size(); ++i) {
        const TerrainLayer& layer = layers[i];
        const Vec2 scale = Vec2(terrain.size.x, terrain.size.z) / layer.tile_size;
        const Vec2 offset = layer.tile_offset / layer.tile_size;
        set("color", i, imported_image(project, layer.color_map, ImageUse::color));
        set("tint", i, Variant::color(layer.color_map ? layer.tint : layer.tint * missing_grey));
        // V runs downwards here, and upwards in Unity.
        set("tiling", i, Variant::numbers("Vector4", {scale.x, scale.y, offset.x, 1 - scale.y - offset.y}));
        set("metallic_smoothness", i, Vec2(layer.metallic, layer.smoothness));
        if (!has_normals) continue;
        set("normal", i, imported_image(project, layer.normal_map, ImageUse::normals));
        set("normal_scale", i, layer.normal_scale);
    }
    return embedded_resource("ShaderMaterial", std::move(properties));
}

} // namespace unprefab::godot
