#pragma once

#include "scene/scene.hpp"

#include <map>

namespace unprefab {

/// Moves meshes from their nodes to helpers below them.
class MeshMoves {
public:
    explicit MeshMoves(Scene& scene) : scene_(scene) {}

    /// The helper must lie where the node does.
    void move(NodeIndex node, NodeIndex helper);
    /// Lets the tracks, lightmaps and levels of detail of all moved meshes follow them.
    void finish();

private:
    Scene& scene_;
    std::map<NodeIndex, NodeIndex> helpers_;
};

} // namespace unprefab
