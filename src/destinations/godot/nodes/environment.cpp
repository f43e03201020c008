#include "destinations/godot/nodes/environment.hpp"

#include "destinations/godot/nodes/lights.hpp"
#include "destinations/godot/resources/helpers.hpp"
#include "destinations/godot/resources/imports.hpp"
#include "destinations/godot/ui/placement.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

enum Background { from_color = 1, from_sky = 2 };
enum LightSource { no_light = 1, ambient_color = 2, ambient_sky = 3 };

constexpr float usual_sky_exposure = 1.3F;

/// Unity's procedural sky darkens as the sun sets.
float daylight(const Builder& builder) {
    const Light* sun = nullptr;
    float height = 1;
    for (NodeIndex index = 0; index < builder.scene.nodes.size(); ++index) {
        const std::optional<uint32_t> number = builder.scene.nodes[index].light;
        const Light* light = number && !builder.hidden[index] ? &builder.scene.lights[*number] : nullptr;
        if (!light || light->kind != Light::Kind::directional || (sun && sun->intensity >= light->intensity)) continue;
        sun = light;
        height = glm::normalize(Vec3(builder.plan.relative(no_node, index)[2])).y;
    }
    return std::isfinite(height) ? std::clamp(0.2F + 2 * height, 0.01F, 1.0F) : 1;
}

/// The colours are those of Unity's default sky, moved by the material's settings.
ResourcePtr procedural_sky(const Builder& builder, const Skybox& skybox, const Skybox::Procedural& sky) {
    const Vec3 tint = glm::pow(glm::max(sky.sky_tint, 0.02F) / srgb_to_linear(0.5F), Vec3(0.4F));
    const float thickness = std::clamp(sky.atmosphere_thickness, 0.0F, 3.0F);
    const Vec3 zenith = Vec3(0.085F, 0.15F, 0.32F) * tint * thickness * thickness;
    const Vec3 horizon = glm::mix(Vec3(0.72F, 0.92F, 0.96F) * std::min(thickness, 1.0F), Vec3(1, 0.6F, 0.15F),
                                  std::clamp(thickness - 1, 0.0F, 1.0F));
    builder.inform(Code::approximated, no_node, "the procedural sky is Godot's own, in similar colours");
    return embedded_resource(
        "ProceduralSkyMaterial",
        Properties()
            .set("sky_top_color", Variant::color(glm::min(zenith, 1.0F)))
            .set("sky_horizon_color", Variant::color(horizon))
            .set("sky_curve", 0.06F)
            .set("ground_bottom_color", Variant::color(1.25F * sky.ground))
            .set("ground_horizon_color", Variant::color(horizon))
            .set("ground_curve", 0.005F)
            .set("sun_angle_max", rounded(100 * sky.sun_size))
            .set("energy_multiplier", rounded(daylight(builder) * skybox.exposure / usual_sky_exposure), 1.0F));
}

/// Null if the scene has no sky that could be read.
ResourcePtr sky_of(Builder& builder, const Environment& environment) {
    if (!environment.skybox) return nullptr;
    const Skybox& skybox = *environment.skybox;
    ResourcePtr material;
    if (skybox.procedural)
        material = procedural_sky(builder, skybox, *skybox.procedural);
    else if (skybox.cubemap)
        material = embedded_resource(
            "ShaderMaterial",
            Properties()
                .set("shader", helper_file(builder.project, Helper::cubemap_sky))
                .set("shader_parameter/cubemap", imported_image(builder.project, skybox.cubemap, ImageUse::cubemap))
                .set("shader_parameter/tint", Variant::color(skybox.tint))
                .set("shader_parameter/exposure", skybox.exposure));
    return material ? embedded_resource("Sky", Properties().set("sky_material", material)) : nullptr;
}

void set_ambient_light(const Builder& builder, const AmbientLight& ambient, bool has_sky, Properties& properties) {
    constexpr float constant_harmonic = 0.282095F;
    const Vec3 under_default_sky(0.18F, 0.226F, 0.307F);
    if (ambient.mode == AmbientLight::Mode::skybox && has_sky) {
        properties.set("ambient_light_source", int{ambient_sky}).set("ambient_light_energy", ambient.intensity, 1.0F);
        return;
    }
    Vec3 color = ambient.sky;
    if (ambient.mode == AmbientLight::Mode::skybox)
        color =
            ambient.harmonics ? constant_harmonic * ambient.harmonics->front() : ambient.intensity * under_default_sky;
    // Cameras see more tops than undersides.
    if (ambient.mode == AmbientLight::Mode::gradient)
        color = 0.45F * ambient.sky + 0.45F * ambient.equator + 0.1F * ambient.ground;
    if (ambient.mode != AmbientLight::Mode::color)
        builder.inform(Code::approximated, no_node, "the ambient light is one mean colour");
    const float energy = std::max({color.r, color.g, color.b, 1.0F});
    properties.set("ambient_light_source", int{ambient_color})
        .set("ambient_light_color", Variant::color(glm::max(color, 0.0F) / energy))
        .set("ambient_light_energy", energy, 1.0F);
}

void set_fog(const Fog& fog, Properties& properties) {
    constexpr int by_depth = 1;
    // Godot's depth fog is an S-curve. With this end it is half as thick where Unity's squared fog is.
    constexpr float end_times_density = 1.67F;
    properties.set("fog_enabled", true);
    if (fog.mode != Fog::Mode::exponential) properties.set("fog_mode", by_depth);
    properties.set("fog_light_color", Variant::color(fog.color))
        .set("fog_density", fog.mode == Fog::Mode::exponential ? fog.density : 1)
        .set("fog_sky_affect", 0.0F);
    if (fog.mode == Fog::Mode::linear)
        properties.set("fog_depth_begin", fog.start).set("fog_depth_end", std::max(fog.end, fog.start + 1e-2F));
    if (fog.mode == Fog::Mode::exponential_squared)
        properties.set("fog_depth_begin", 0.0F)
            .set("fog_depth_end", rounded(end_times_density / std::max(fog.density, 1e-6F)));
}

/// The active global volumes as one. It reports all else.
PostProcessVolume merged_volumes(const Builder& builder) {
    std::multimap<float, const PostProcessVolume*> by_priority;
    for (const PostProcessVolume& volume : builder.scene.volumes) {
        if (builder.hidden[volume.node]) continue;
        if (volume.is_global && !builder.scene.environments.empty())
            by_priority.emplace(volume.priority, &volume);
        else
            builder.warn(Code::not_converted, volume.node,
                         "a volume's effects apply only if it is global and in a scene");
    }
    PostProcessVolume merged;
    for (const auto& [priority, volume] : by_priority) {
        if (volume->bloom) merged.bloom = volume->bloom;
        if (volume->tonemapper) merged.tonemapper = volume->tonemapper;
        if (volume->post_exposure) merged.post_exposure = volume->post_exposure;
        for (const std::string& effect : volume->other_effects)
            builder.warn(Code::not_converted, volume->node, fmt::format("a volume's {} was left out", effect));
    }
    return merged;
}

void set_post_processing(const PostProcessVolume& volume, Properties& properties) {
    struct Curve {
        int mode;
        /// It brings mid grey to where Unity's curve has it.
        float exposure;
        float white;
    };
    // For each Tonemapper: Godot's Linear, Reinhard and ACES.
    constexpr Curve curves[] = {{0, 1, 1}, {1, 1.2F, 6}, {3, 0.65F, 8}};
    const Curve& curve = curves[static_cast<int>(volume.tonemapper.value_or(PostProcessVolume::Tonemapper::none))];
    properties.set("tonemap_mode", curve.mode, 0)
        .set("tonemap_exposure", rounded(curve.exposure * std::exp2(volume.post_exposure.value_or(0))), 1.0F)
        .set("tonemap_white", curve.white, 1.0F);
    if (!volume.bloom || volume.bloom->intensity <= 0) return;
    constexpr int screen = 1;
    properties.set("glow_enabled", true)
        .set("glow_intensity", rounded(std::min(0.5F * std::sqrt(volume.bloom->intensity), 2.0F)))
        .set("glow_blend_mode", screen)
        .set("glow_hdr_threshold", rounded(volume.bloom->threshold), 1.0F);
}

/// A 2D scene has no sky, so its camera's colour fills a layer behind it.
void add_flat_background(Builder& builder, Vec3 color) {
    TreeNode layer{.type = "CanvasLayer", .wanted_name = "Background"};
    layer.properties.set("layer", -1);
    TreeNode fill{.type = "ColorRect", .wanted_name = "ColorRect"};
    fill_parent(fill.properties.set("color", Variant::color(color)));
    builder.add(builder.add(0, std::move(layer)), std::move(fill));
}

} // namespace

void add_environment(Builder& builder) {
    const Scene& scene = builder.scene;
    const PostProcessVolume volume = merged_volumes(builder);
    if (scene.environments.empty()) return;
    Environment environment = scene.environments.front();
    // HDRP keeps its sky in a volume, and lights the scene by it.
    if (!environment.skybox && std::ranges::count(scene.lights, Pipeline::high_definition, &Light::pipeline) != 0) {
        environment.skybox = {.exposure = usual_sky_exposure,
                              .procedural = {{Vec3(srgb_to_linear(0.5F)), Vec3(0.1F), 1, 0.04F}}};
        environment.ambient = {AmbientLight::Mode::skybox};
    }
    if (environment.light_probes)
        builder.warn(Code::approximated, no_node,
                     "the light probes lie in lighting/ as data, so what moves gets the ambient light; Godot's own "
                     "bake restores them");

    const NodeIndex camera = main_camera(builder);
    const Camera usual{.background = srgb_to_linear(Vec3(0.192F, 0.302F, 0.475F))};
    const Camera& view = camera == no_node ? usual : scene.cameras[scene.nodes[camera].camera.value_or(0)];
    if (scene.is_flat) return add_flat_background(builder, view.background);
    const ResourcePtr sky = sky_of(builder, environment);
    const bool shows_sky = sky && view.shows_sky;
    constexpr int reflects_sky = 2;
    Properties properties;
    properties.set("background_mode", int{shows_sky ? from_sky : from_color})
        .set("sky", sky)
        .set("reflected_light_source", sky ? reflects_sky : no_light);
    if (!shows_sky) properties.set("background_color", Variant::color(view.background));
    if (environment.skybox) {
        const Quat turn = environment.skybox->rotation;
        properties.set("sky_rotation", Vec3(0, rounded(2 * std::atan2(turn.y, turn.w)), 0), Vec3(0));
    }
    if (environment.ambient) set_ambient_light(builder, *environment.ambient, sky != nullptr, properties);
    if (environment.fog) set_fog(*environment.fog, properties);
    set_post_processing(volume, properties);

    TreeNode node{.type = "WorldEnvironment", .wanted_name = "WorldEnvironment"};
    node.properties.set("environment", embedded_resource("Environment", std::move(properties)));
    builder.add(0, std::move(node));
}

} // namespace unprefab::godot
