#include "destinations/gltf/drawings.hpp"

#include "destinations/gltf/mesh_helpers.hpp"
#include "scene/node_tree.hpp"
#include "scene/quads.hpp"
#include "scene/renumbering.hpp"

#include <algorithm>
#include <utility>

namespace unprefab {
namespace {

/// The nodes of the frames, below the sprite's. The first frame is the one that it has at rest.
std::vector<NodeIndex> add_frame_nodes(const Lowering& lowering, const SpriteRenderer& renderer) {
    Scene& scene = lowering.scene;
    std::vector<NodeIndex> nodes;
    scene.nodes[renderer.node].mesh.reset();
    for (const SpritePtr& frame : renderer.frames) {
        const NodeIndex node = nodes.emplace_back(frame ? add_helper(scene, renderer.node, frame->name) : no_node);
        if (!frame) continue;
        Geometry geometry = sprite_geometry(renderer, *frame);
        lowering.context.settings.mirror.apply(geometry);
        scene.nodes[node].is_hidden = nodes.size() > 1;
        scene.nodes[node].sorting_order = scene.nodes[renderer.node].sorting_order;
        if (geometry.positions.empty()) continue;
        scene.nodes[node].mesh = scene.meshes.size();
        scene.meshes.push_back({frame->name,
                                std::make_shared<const Geometry>(std::move(geometry)),
                                {{0, sprite_material(renderer, *frame)}}});
    }
    return nodes;
}

/// Gives each frame of an animated sprite a node of its own, which the clips show in turn.
void show_sprite_frames_in_turn(const Lowering& lowering) {
    Scene& scene = lowering.scene;
    std::map<NodeIndex, std::vector<NodeIndex>> frames;
    for (const SpriteRenderer& renderer : scene.sprites)
        if (renderer.frames.size() > 1) frames[renderer.node] = add_frame_nodes(lowering, renderer);
    for (const DrawOrder& order : std::vector(scene.draw_orders))
        if (const auto own = frames.find(order.node); own != frames.end())
            for (const NodeIndex node : own->second)
                if (node != no_node) scene.draw_orders.push_back({node, order.layer, order.order, order.rank});
    for (Animation& animation : scene.animations) {
        for (const Track& track : std::vector(animation.tracks)) {
            if (track.property != Track::Property::sprite) continue;
            const std::vector<NodeIndex>& nodes = frames[track.node];
            for (size_t frame = 0; frame < nodes.size(); ++frame) {
                Keys keys{Keys::Interpolation::step};
                for (size_t key = 0; key < track.keys->times.size(); ++key) {
                    const float is_shown = track.keys->values[key] == static_cast<float>(frame) ? 1 : 0;
                    if (!keys.values.empty() && keys.values.back() == is_shown && key + 1 < track.keys->times.size())
                        continue;
                    keys.times.push_back(track.keys->times[key]);
                    keys.values.push_back(is_shown);
                }
                if (nodes[frame] != no_node)
                    animation.tracks.push_back(
                        {nodes[frame], Track::Property::visibility, std::make_shared<const Keys>(std::move(keys))});
            }
        }
    }
    remove_tracks(scene, [](const Track& track) { return track.property == Track::Property::sprite; });
}

/// Readers go by distance, so each drawing moves just so far to the front as its order needs. GameObjects stay.
void separate_drawings(const Lowering& lowering) {
    constexpr float gap = 0.005F;
    Scene& scene = lowering.scene;
    std::ranges::stable_sort(scene.draw_orders, {}, &DrawOrder::rank);
    if (scene.draw_orders.empty() || scene.draw_orders.back().rank == 0) return;
    const std::vector<Mat4> worlds = world_matrices(scene);
    const Vec3 away = lowering.context.settings.mirror(Vec3(0, 0, 1));
    MeshMoves moves(scene);
    // The depth that those of this rank must not pass, and the least that any has so far.
    float limit = INFINITY;
    float nearest = INFINITY;
    uint32_t rank = 0;
    for (const DrawOrder& order : scene.draw_orders) {
        if (std::exchange(rank, order.rank) != order.rank) limit = nearest - gap;
        const Mat4& world = worlds[order.node];
        const float depth = glm::dot(Vec3(world[3]), away);
        nearest = std::min({nearest, depth, limit});
        // In a 3D scene sprites face any way, so each only comes forward on its own.
        const Vec3 shift = scene.is_flat ? glm::inverse(Mat3(world)) * (away * std::min(limit - depth, 0.0F))
                                         : -away * gap * static_cast<float>(rank) / glm::length(Vec3(world[2]));
        if (!scene.nodes[order.node].mesh || shift == Vec3(0) || !is_finite(shift)) continue;
        NodeIndex node = order.node;
        if (!scene.nodes[node].is_helper) {
            node = add_helper(scene, order.node, scene.nodes[order.node].name);
            scene.nodes[node].sorting_order = scene.nodes[order.node].sorting_order;
            moves.move(order.node, node);
        }
        scene.nodes[node].local.position += shift;
    }
    moves.finish();
}

} // namespace

void lower_drawings(const Lowering& lowering) {
    show_sprite_frames_in_turn(lowering);
    separate_drawings(lowering);
}

void report_undrawn_parts(const Lowering& lowering) {
    const Scene& scene = lowering.scene;
    const auto as_data = [&](NodeIndex node, std::string_view what) {
        lowering.warn(Code::approximated, node,
                      fmt::format("{} came over as data, which glTF readers do not use", what));
    };
    for (const UiElement& element : scene.ui_elements)
        if (element.canvas && element.is_on_screen) as_data(element.node, "a canvas on the screen");
    for (const Line& line : scene.lines)
        line.trail_seconds
            ? as_data(line.node, "a trail")
            : lowering.inform(Code::approximated, line.node, "a line is a ribbon that does not turn to the camera");
    for (const Joint& joint : scene.joints) as_data(joint.node, "a joint");
    for (const Wheel& wheel : scene.wheels) as_data(wheel.node, "a wheel");
    for (const NavigationAid& aid : scene.navigation_aids) as_data(aid.node, "a navigation agent, obstacle or link");
    for (const Body2D& body : scene.bodies_2d) as_data(body.node, "a 2D body");
    for (const Script& script : scene.scripts)
        if (script.name_space == "UnityEngine" && script.class_name.ends_with("Collider2D"))
            as_data(script.node, "a 2D collider");
    for (const Animation& animation : scene.animations)
        if (!animation.sounds.empty()) as_data(animation.node, "the sound of a timeline");
}

} // namespace unprefab
