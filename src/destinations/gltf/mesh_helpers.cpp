#include "destinations/gltf/mesh_helpers.hpp"

#include <utility>

namespace unprefab {

void MeshMoves::move(NodeIndex node, NodeIndex helper) {
    const auto hand_over = [&](auto... members) {
        (std::swap(scene_.nodes[node].*members, scene_.nodes[helper].*members), ...);
    };
    hand_over(&Node::mesh, &Node::skin, &Node::morph_weights, &Node::instances, &Node::shadows, &Node::sorting_order);
    helpers_.emplace(node, helper);
}

void MeshMoves::finish() {
    if (helpers_.empty()) return;
    const auto follow = [&](NodeIndex& node) {
        if (const auto found = helpers_.find(node); found != helpers_.end()) node = found->second;
    };
    for (Animation& animation : scene_.animations)
        for (Track& track : animation.tracks)
            if (track.property == Track::Property::morph_weights || track.material) follow(track.node);
    for (LightmapUse& use : scene_.lightmap_uses) follow(use.node);
    for (LodGroup& group : scene_.lod_groups)
        for (PlacedMesh& renderer : group.levels.front().renderers) follow(renderer.node);
}

} // namespace unprefab
