#include "destinations/gltf/engine_settings.hpp"

#include "convert/project_settings.hpp"
#include "scene/node_tree.hpp"

#include <algorithm>
#include <bit>
#include <glm/trigonometric.hpp>

namespace unprefab {
namespace {

/// A report line about the project as a whole, so that all its outputs share one.
void report_of_project(const Lowering& lowering, Level level, std::string message) {
    lowering.context.report.add(level, Code::not_converted, {"ProjectSettings"}, std::move(message));
}

uint32_t layer_bit(const Scene& scene, NodeIndex node) {
    return 1U << scene.nodes[owner_of(scene, node)].layer % GameSettings::layer_count;
}

void report_viewpoints(const Lowering& lowering) {
    const Scene& scene = lowering.scene;
    if (scene.lights.empty() && scene.cameras.empty()) return;
    uint32_t drawn_layers = 0;
    for (NodeIndex node = 0; node < scene.nodes.size(); ++node)
        if (scene.nodes[node].mesh && scene.nodes[node].is_written) drawn_layers |= layer_bit(scene, node);
    for (NodeIndex node = 0; node < scene.nodes.size(); ++node) {
        if (const auto index = scene.nodes[node].light) {
            const Light& light = scene.lights[*index];
            if ((drawn_layers & ~light.culling_mask) != 0)
                lowering.warn(Code::approximated, node, "a light also shines on the layers that its mask leaves out");
            if (light.shadows != Light::Shadows::off && light.shadow_strength < 1)
                lowering.inform(Code::approximated, node, "the strength of a light's shadows was left out");
        }
        if (const auto index = scene.nodes[node].camera) {
            const Camera& camera = scene.cameras[*index];
            if ((drawn_layers & ~camera.culling_mask) != 0)
                lowering.warn(Code::approximated, node, "a camera also shows the layers that its mask leaves out");
            if (camera.has_target_texture)
                lowering.warn(Code::approximated, node, "a camera does not draw into its render texture");
            if (!camera.shows_sky)
                lowering.inform(Code::approximated, node, "a camera's background colour was left out");
        }
    }
}

bool separates_layers(const Scene& scene, const GameSettings& game) {
    uint32_t layers = 0;
    for (const Collider& collider : scene.colliders) layers |= layer_bit(scene, collider.node);
    return std::ranges::any_of(scene.colliders, [&](const Collider& collider) {
        return (layers & ~game.collision_masks[std::countr_zero(layer_bit(scene, collider.node))]) != 0;
    });
}

void report_physics(const Lowering& lowering) {
    constexpr float usual_slope = glm::radians(45.0F);
    constexpr float usual_step = 0.02F;
    constexpr Vec3 usual_gravity(0, -9.81F, 0);
    const Scene& scene = lowering.scene;
    for (const Collider& collider : scene.colliders)
        if (collider.slope_limit.value_or(usual_slope) != usual_slope)
            lowering.inform(Code::approximated, collider.node,
                            "the steepest slope that a character climbs was left out");
    for (const Body& body : scene.bodies)
        if (body.has_continuous_detection)
            lowering.inform(Code::approximated, body.node,
                            "a rigid body's continuous collision detection was left out");
    if (scene.bodies.empty()) return;
    const GameSettings& game = game_settings(lowering.context, *lowering.asset);
    const auto falls = [](const Body& body) { return body.has_gravity && !body.is_kinematic; };
    if (glm::distance(game.gravity, usual_gravity) > 0.05F && std::ranges::any_of(scene.bodies, falls))
        report_of_project(lowering, Level::warning, "the project's own gravity was left out, since glTF has none");
    if (separates_layers(scene, game))
        report_of_project(lowering, Level::warning, "layers collide that the project keeps from colliding");
    if (std::abs(game.physics_step - usual_step) > 1e-4F)
        report_of_project(lowering, Level::info, "the project's time step for physics was left out");
}

void report_lod_bias(const Lowering& lowering) {
    if (!lowering.context.settings.all_lods || lowering.scene.lod_groups.empty()) return;
    // Those of a new project's usual quality levels.
    if (const float bias = game_settings(lowering.context, *lowering.asset).lod_bias; bias != 1 && bias != 2)
        report_of_project(lowering, Level::info, "levels of detail change without the project's LOD bias");
}

bool has_own_speed(const StateMachines::Motion& motion) {
    return motion.speed != 1 || std::ranges::any_of(motion.children, has_own_speed);
}

void report_controllers(const Lowering& lowering) {
    const auto varies_speed = [](const StateMachines::Layer& layer) {
        return std::ranges::any_of(layer.states, [](const StateMachines::State& state) {
            return !state.speed_parameter.empty() || has_own_speed(state.motion);
        });
    };
    for (const Animator& animator : lowering.scene.animators) {
        if (!std::ranges::all_of(animator.masked_nodes, [](const auto& nodes) { return nodes.empty(); }))
            lowering.inform(Code::approximated, animator.node, "a controller's data lacks the masks of its layers");
        if (std::ranges::any_of(animator.controller->layers, varies_speed))
            lowering.inform(Code::approximated, animator.node,
                            "a controller's data lacks the speeds that parameters and blend trees set");
    }
}

} // namespace

void report_engine_settings(const Lowering& lowering) {
    report_viewpoints(lowering);
    report_physics(lowering);
    report_lod_bias(lowering);
    report_controllers(lowering);
}

} // namespace unprefab
