#include "destinations/godot/resources/materials.hpp"

#include "convert/source_asset.hpp"
#include "convert/source_paths.hpp"
#include "destinations/godot/resources/imports.hpp"

#include "convert/material/material.hpp"
#include "destinations/godot/shaders/shader_material.hpp"

#include <algorithm>
#include <cmath>

namespace unprefab::godot {
namespace {

struct MaterialFiles : OnceMap<std::shared_ptr<const Material>, ResourcePtr> {};

/// Godot has one placement for each of two UV sets, and one sampler for all maps.
const TextureUse* leading_map(const Material& material, int uv_set) {
    for (const TextureUse* map : {&material.base_color_map, &material.normal_map, &material.metallic_roughness_map,
                                  &material.emission_map, &material.occlusion_map})
        if (*map && map->uv_set == uv_set) return map;
    return nullptr;
}

void set_render_state(Properties& properties, const Material& material) {
    const RenderState state = material.render_state();
    const bool blends = state.blend != BlendMode::opaque;
    // In the order of BlendMode and CullMode.
    constexpr int blend_modes[] = {0, 0, 4, 1, 3, 2};
    constexpr int cull_modes[] = {2, 1, 0};
    properties.set("render_priority", render_priority(state), 0)
        .set("transparency",
             blends || !state.draws_color ? 1
             : state.clips                ? 2
                                          : 0,
             0)
        .set("blend_mode", blend_modes[static_cast<int>(state.blend)], 0)
        .set("cull_mode", cull_modes[static_cast<int>(state.cull)], 0)
        .set("depth_draw_mode",
             state.writes_depth == !blends ? 0
             : state.writes_depth          ? 1
                                           : 2,
             0)
        .set("no_depth_test", state.depth_test == DepthTest::always, false);
    if (state.clips && !blends) properties.set("alpha_scissor_threshold", material.alpha_cutoff);
}

void set_surface(Properties& properties, Project& project, const Material& material) {
    constexpr int green = 1;
    constexpr int blue = 2;
    const ResourcePtr packed = imported_image(project, material.metallic_roughness_map);
    // Godot's reflectance is 0.16 times the square of this, and the scene's a multiple of 0.04.
    const float specular =
        0.5F * std::sqrt(material.specular *
                         std::max({material.specular_color.r, material.specular_color.g, material.specular_color.b}));
    properties.set("metallic", material.metallic, 0.0F)
        .set("metallic_specular", std::min(specular, 1.0F), 0.5F)
        .set("roughness", material.roughness, 1.0F);
    if (packed)
        properties.set("metallic_texture", packed)
            .set("metallic_texture_channel", blue)
            .set("roughness_texture", packed)
            .set("roughness_texture_channel", green);
    if (material.toon) properties.set("diffuse_mode", 3);
    if (material.toon || (specular == 0 && material.metallic == 0)) properties.set("specular_mode", 2);
    if (material.normal_map)
        properties.set("normal_enabled", true)
            .set("normal_scale", material.normal_scale, 1.0F)
            .set("normal_texture", imported_image(project, material.normal_map, true));
    if (material.occlusion_map && material.occlusion_strength > 0)
        properties.set("ao_enabled", true)
            .set("ao_texture", imported_image(project, material.occlusion_map))
            .set("ao_on_uv2", material.occlusion_map.uv_set == 1, false);
    if (material.emission == Vec3(0) && !material.emission_map) return;
    properties.set("emission_enabled", true)
        .set("emission", Variant::color(material.emission))
        .set("emission_energy_multiplier", material.emission_strength, 1.0F);
    if (material.emission_map)
        properties.set("emission_operator", 1)
            .set("emission_on_uv2", material.emission_map.uv_set == 1, false)
            .set("emission_texture", imported_image(project, material.emission_map));
}

void set_sampling(Properties& properties, const Material& material) {
    for (const int set : {0, 1})
        if (const TextureUse* map = leading_map(material, set))
            properties.set(fmt::format("uv{}_scale", set + 1), Vec3(map->scale, 1), Vec3(1))
                .set(fmt::format("uv{}_offset", set + 1), Vec3(map->offset, 0), Vec3(0));
    if (const TextureUse* map = leading_map(material, 0))
        properties.set("texture_filter", (map->filter == Filter::point ? 0 : 1) + (map->has_mipmaps ? 2 : 0), 3)
            .set("texture_repeat", map->wrap_u != Wrap::clamp || map->wrap_v != Wrap::clamp, true);
}

std::set<std::string_view> standard_losses(const Material& material) {
    std::set<std::string_view> losses;
    for (const TextureUse* map : {&material.base_color_map, &material.normal_map, &material.metallic_roughness_map,
                                  &material.emission_map, &material.occlusion_map}) {
        if (!*map) continue;
        const TextureUse& leading = *leading_map(material, map->uv_set);
        if (map->scale != leading.scale || map->offset != leading.offset)
            losses.insert("maps that are tiled differently");
        if (map->uv_set > (map == &material.emission_map || map == &material.occlusion_map ? 1 : 0))
            losses.insert("a map on a further UV set");
        if (map->wrap_u == Wrap::mirror || map->wrap_u != map->wrap_v)
            losses.insert("a map that is mirrored, or repeats one way only");
    }
    if (material.toon) losses.insert("a toon shader's shade colour, rim and outline");
    if (material.occlusion_map && material.occlusion_strength > 0 && material.occlusion_strength < 1)
        losses.insert("occlusion at less than full strength");
    const RenderState state = material.render_state();
    if (state.depth_test == DepthTest::farther) losses.insert("a reversed depth test");
    if (state.clips && state.blend != BlendMode::opaque) losses.insert("clipping together with blending");
    return losses;
}

} // namespace

Properties standard_material(Project& project, const Material& material) {
    if (material.shading) return standard_material(project, with_maps(material));
    for (const std::string_view loss : standard_losses(material)) {
        project.context.report.warn(Code::approximated, {material.source.path, material.name},
                                    fmt::format("a StandardMaterial3D cannot show {}", loss));
        if (material.origin) project.context.report.count_material(material.shader, ShaderMapping::approximate, 0);
    }
    Properties properties;
    properties.set("resource_name", Variant::string(material.name));
    set_render_state(properties, material);
    const bool is_tinted = material.uses_vertex_colors && !material.custom;
    properties.set("shading_mode", material.is_unlit ? 0 : 1, 1)
        .set("vertex_color_use_as_albedo", is_tinted, false)
        .set("vertex_color_is_srgb", is_tinted && material.has_srgb_vertex_colors, false)
        .set("albedo_color",
             Variant::color(material.base_color, material.render_state().draws_color ? material.base_color.a : 0),
             Variant::color(Vec3(1)))
        .set("albedo_texture", imported_image(project, material.base_color_map));
    if (!material.is_unlit) set_surface(properties, project, material);
    set_sampling(properties, material);
    return properties;
}

ResourcePtr material_resource(Project& project, const std::shared_ptr<const Material>& material) {
    if (!material) return nullptr;
    if (!material->source.asset) return embedded_resource("StandardMaterial3D", standard_material(project, *material));
    return project.context.cache<MaterialFiles>().get(material, [&] {
        const std::string path =
            path_after_source(project.context, key_of(material->source), material->name, "materials");
        if (material->shading || !standard_losses(*material).empty())
            return project.save(path + ".material.tres", "ShaderMaterial", shader_material(project, *material));
        return project.save(path + ".material.tres", "StandardMaterial3D", standard_material(project, *material));
    });
}

} // namespace unprefab::godot
