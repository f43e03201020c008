#pragma once

#include "scene/scene.hpp"

#include <functional>
#include <span>

namespace unprefab {

// What changes the indices of nodes, and so must follow every reference to one.

/// Adds a scene to another, below one of its nodes. Returns the new index of its first node.
NodeIndex append_below(Scene& whole, NodeIndex top, Scene part);

/// Adds a scene to another, below a new top node that takes its name. The first environment also becomes the whole's.
void append_scene(Scene& whole, Scene part);

/// Keeps only these nodes, in this order, with their components. Any other node that is named becomes no_node.
void reorder_nodes(Scene& scene, std::span<const NodeIndex> order);

/// `tops` and all below them, parents first and siblings in the order of their indices.
std::vector<NodeIndex> depth_first_order(const Scene& scene, std::span<const NodeIndex> tops);

/// Removes the components of the nodes that are flagged.
void remove_components(Scene& scene, const std::vector<bool>& nodes);

/// Also removes the animations that are then empty.
void remove_tracks(Scene& scene, const std::function<bool(const Track&)>& is_unwanted);

} // namespace unprefab
