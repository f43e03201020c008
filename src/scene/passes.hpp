#pragma once

#include "scene/scene.hpp"

namespace unprefab {

/// For each node, the matrix from its space to the scene's.
std::vector<Mat4> world_matrices(const Scene& scene);

/// For each node, whether it or one above it is hidden.
std::vector<bool> hidden_nodes(const Scene& scene);

/// Whether a matrix is only a scale, a rotation and a move.
bool has_no_shear(const Mat4& matrix);

/// Draws each mesh that several still, visible nodes have through one new node with Instances. Those nodes stay, empty.
void gather_instances(Scene& scene);

/// Adds a scene to another, below one of its nodes. Returns the new number of its first node.
NodeIndex append_below(Scene& whole, NodeIndex top, Scene part);

/// Adds a scene to another, below a new top node that takes its name and extras.
void append_scene(Scene& whole, Scene part);

} // namespace unprefab
