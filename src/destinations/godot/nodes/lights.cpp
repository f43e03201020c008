#include "destinations/godot/nodes/lights.hpp"

#include "destinations/godot/nodes/layers.hpp"

#include <algorithm>
#include <numbers>

namespace unprefab::godot {
namespace {

/// HDRP's lights are in lux and candela, and its camera divides them by this.
float hdrp_exposure(const Builder& builder) {
    constexpr float lens_factor = 1.2F;
    constexpr float pleasant_energy = 1.5F;
    constexpr float usual_distance = 2;
    const PostProcessVolume* strongest = nullptr;
    for (const PostProcessVolume& volume : builder.scene.volumes)
        if (volume.is_global && volume.fixed_exposure && !builder.hidden[volume.node] &&
            (!strongest || volume.priority >= strongest->priority))
            strongest = &volume;
    if (strongest) return lens_factor * std::exp2(strongest->fixed_exposure.value_or(0));
    // Automatic exposure settles on about the brightest light.
    float brightest = 0;
    for (const Light& light : builder.scene.lights)
        brightest = std::max(brightest, light.kind == Light::Kind::directional
                                            ? light.intensity
                                            : light.intensity / (usual_distance * usual_distance));
    return std::max(brightest / (std::numbers::pi_v<float> * pleasant_energy), 1.0F);
}

/// Godot's cone fades by a power of the way from its axis. This one is half as bright where Unity's is.
float cone_attenuation(const Light& light) {
    const float middle = (light.inner_cone_angle + light.outer_cone_angle) / 2;
    const float way = (1 - std::cos(middle)) / (1 - std::cos(light.outer_cone_angle));
    return std::clamp(rounded(std::log(way) / std::log(0.5F)), 0.05F, 4.0F);
}

void set_reach(Builder& builder, const Part& part, const Light& light) {
    constexpr float widest_cone = 80;
    Properties& properties = builder.properties(part.tree_node);
    if (light.kind == Light::Kind::directional) return;
    properties.set(std::string(range_property(light)), light.range)
        .set(light.kind == Light::Kind::point ? "omni_attenuation" : "spot_attenuation",
             light.pipeline == Pipeline::built_in ? 1.0F : 2.0F, 1.0F);
    if (light.kind == Light::Kind::spot)
        properties.set("spot_angle", rounded(glm::degrees(light.outer_cone_angle)), 45.0F)
            .set("spot_angle_attenuation", cone_attenuation(light), 1.0F);
    if (light.kind != Light::Kind::area) return;
    properties.set("spot_angle", widest_cone, 45.0F);
    builder.warn(Code::approximated, part.node, "an area light shines as a wide spot light");
}

/// It shows as much of the plane Z = 0 as Unity's does.
void set_flat_camera(Builder& builder, const Camera& camera, const Part& part, bool is_main) {
    const float distance = std::abs(builder.plan.relative(no_node, part.node)[3].z);
    const float half_height =
        camera.is_orthographic ? camera.half_height : std::max(distance * std::tan(camera.vertical_fov / 2), 0.1F);
    builder.properties(part.tree_node)
        .set("enabled", is_main || builder.root.kind != RootKind::scene, true)
        .set("zoom", Vec2(rounded(layout_screen.y / (2 * half_height * pixels_per_metre))), Vec2(1));
    if (!camera.is_orthographic)
        builder.warn(Code::approximated, part.node, "a camera in a 2D scene has no perspective");
}

} // namespace

float energy_factor(const Builder& builder, const Light& light) {
    // The built-in falloff, 1 / (1 + 25 (d / range)²), is near this share of range / d from a tenth of the range on.
    constexpr float built_in_share = 0.09F;
    if (light.pipeline == Pipeline::high_definition) return 1 / (std::numbers::pi_v<float> * hdrp_exposure(builder));
    return light.pipeline == Pipeline::built_in && light.kind != Light::Kind::directional ? built_in_share * light.range
                                                                                          : 1;
}

std::string_view range_property(const Light& light) {
    return light.kind == Light::Kind::point ? "omni_range" : "spot_range";
}

void add_lights(Builder& builder) {
    for (NodeIndex node = 0; node < builder.scene.nodes.size() && builder.scene.is_flat; ++node)
        if (builder.scene.nodes[node].light)
            builder.inform(Code::not_converted, node, "a light in a 2D scene was left out, and its sprites are unlit");
    constexpr int baked = 1;
    constexpr int dynamic = 2;
    builder.for_each_part(Part::Kind::light, [&](NodeIndex, const Part& part) {
        const Light& light = builder.scene.lights[builder.scene.nodes[part.node].light.value_or(0)];
        const bool is_baked = light.mode == Light::Mode::baked ||
                              (light.kind == Light::Kind::area && light.pipeline != Pipeline::high_definition);
        // The lightmaps hold the shadows of baked lamps, of which a level may have hundreds.
        const bool has_shadows =
            light.shadows != Light::Shadows::off &&
            (!is_baked || light.kind == Light::Kind::directional || builder.scene.lightmap_uses.empty());
        builder.bind_visibility(part);
        builder.properties(part.tree_node)
            .set("light_color", Variant::color(light.color), Variant::color(Vec3(1)))
            .set("light_energy", rounded(light.intensity * energy_factor(builder, light)), 1.0F)
            .set("light_bake_mode", is_baked ? baked : dynamic, dynamic)
            .set("light_cull_mask",
                 light.culling_mask == UINT32_MAX ? UINT32_MAX : render_layer_mask(light.culling_mask), UINT32_MAX)
            .set("shadow_enabled", has_shadows, false)
            .set("shadow_opacity", light.shadow_strength, 1.0F);
        set_reach(builder, part, light);
        if (light.has_cookie) builder.warn(Code::approximated, part.node, "a light's cookie was left out");
    });
}

NodeIndex main_camera(const Builder& builder) {
    const Scene& scene = builder.scene;
    std::optional<std::tuple<bool, float, NodeIndex>> best;
    for (NodeIndex index = 0; index < scene.nodes.size() && builder.root.kind == RootKind::scene; ++index) {
        const Node& node = scene.nodes[index];
        if (!node.camera || !node.is_written || builder.hidden[index] || scene.cameras[*node.camera].has_target_texture)
            continue;
        const bool is_tagged = builder.tree.nodes[builder.plan[node.parent].node].group == "MainCamera";
        const std::tuple rank(!is_tagged, scene.cameras[*node.camera].depth, index);
        if (!best || rank < *best) best = rank;
    }
    return best ? std::get<NodeIndex>(*best) : no_node;
}

void add_cameras(Builder& builder) {
    // Past this, Godot cannot work out the planes of the view.
    constexpr float deepest_ratio = 5e5F;
    const NodeIndex main = main_camera(builder);
    builder.for_each_part(Part::Kind::camera, [&](NodeIndex, const Part& part) {
        const Camera& camera = builder.scene.cameras[builder.scene.nodes[part.node].camera.value_or(0)];
        if (builder.scene.is_flat) return set_flat_camera(builder, camera, part, part.node == main);
        const float near = camera.is_orthographic ? camera.near : std::max(camera.near, camera.far / deepest_ratio);
        if (near != camera.near)
            builder.inform(Code::approximated, part.node,
                           "a camera's near plane was moved out, since its far plane is so far");
        if (camera.has_target_texture)
            builder.warn(Code::approximated, part.node,
                         "a camera draws to the screen, not to its texture; put it in a SubViewport");
        builder.properties(part.tree_node)
            .set("cull_mask", render_layer_mask(camera.culling_mask), all_render_layers)
            .set("projection", camera.is_orthographic ? 1 : 0, 0)
            .set("current", part.node == main, false)
            .set("fov", std::clamp(rounded(glm::degrees(camera.vertical_fov)), 1.0F, 179.0F), 75.0F)
            .set("size", camera.is_orthographic ? std::max(2 * camera.half_height, 1e-3F) : 1.0F, 1.0F)
            .set("near", near, 0.05F)
            .set("far", camera.far, 4000.0F);
    });
}

} // namespace unprefab::godot
