#include "scene/instancing.hpp"

#include "scene/instances.hpp"
#include "scene/node_tree.hpp"

#include <algorithm>
#include <map>

namespace unprefab {
namespace {

/// For each node, whether its mesh must stay its own: it is hidden, moves, or gives way to another level of detail.
std::vector<bool> unsettled_nodes(const Scene& scene) {
    std::vector<bool> unsettled = hidden_nodes(scene);
    for (const Animation& animation : scene.animations)
        for (const Track& track : animation.tracks) unsettled[track.node] = true;
    for (const LodGroup& group : scene.lod_groups) unsettled[group.node] = true;
    for (const Body& body : scene.bodies) unsettled[body.node] = true;
    for (size_t i = 0; i < scene.nodes.size(); ++i)
        if (scene.nodes[i].parent != no_node && unsettled[scene.nodes[i].parent]) unsettled[i] = true;
    // Each of these has its own rectangle in the lightmap.
    for (const LightmapUse& use : scene.lightmap_uses) unsettled[use.node] = true;
    return unsettled;
}

} // namespace

void gather_instances(Scene& scene) {
    if (scene.nodes.empty()) return;
    const std::vector<bool> unsettled = unsettled_nodes(scene);
    const std::vector<Mat4> worlds = world_matrices(scene);
    // A prefab keeps its one top node.
    const bool has_one_top = std::ranges::count(scene.nodes, no_node, &Node::parent) == 1;
    const Mat4 to_parent = has_one_top ? glm::inverse(worlds.front()) : Mat4(1);
    // By all that the new node must say for its instances.
    std::map<std::tuple<uint32_t, ShadowMode, int32_t>, std::vector<NodeIndex>> groups;
    for (NodeIndex i = 0; i < scene.nodes.size(); ++i) {
        const Node& node = scene.nodes[i];
        if (!node.mesh || node.skin || node.instances || !node.morph_weights.empty() || unsettled[i]) continue;
        // Readers do not turn the faces of a mirrored instance.
        const Mat4 relative = to_parent * worlds[i];
        if (glm::determinant(relative) > 0 && has_no_shear(relative))
            groups[{*node.mesh, node.shadows, node.sorting_order}].push_back(i);
    }
    for (const auto& [look, users] : groups) {
        if (users.size() < 2) continue;
        const auto [mesh, shadows, sorting_order] = look;
        Instances instances;
        for (const NodeIndex user : users) {
            instances.transforms.push_back(Transform::of(to_parent * worlds[user]));
            scene.nodes[user].mesh.reset();
        }
        scene.nodes.push_back({.name = scene.meshes[mesh].name + " instances",
                               .parent = has_one_top ? 0 : no_node,
                               .is_helper = true,
                               .shadows = shadows,
                               .mesh = mesh,
                               .instances = std::make_shared<const Instances>(std::move(instances)),
                               .sorting_order = sorting_order});
    }
}

} // namespace unprefab
