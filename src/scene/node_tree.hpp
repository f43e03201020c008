#pragma once

#include "scene/scene.hpp"

namespace unprefab {

/// For each node, the matrix from its space to the scene's.
std::vector<Mat4> world_matrices(const Scene& scene);
/// The same for one node. Its ancestors may come after it.
Mat4 world_matrix(const Scene& scene, NodeIndex node);

/// For each node, whether it or one above it is hidden.
std::vector<bool> hidden_nodes(const Scene& scene);

/// For each node, its children in their order.
std::vector<std::vector<NodeIndex>> children_of_nodes(const Scene& scene);

/// True of the node itself too.
bool is_below(const Scene& scene, NodeIndex node, NodeIndex ancestor);

/// The node of the GameObject that a helper belongs to; any other node itself.
NodeIndex owner_of(const Scene& scene, NodeIndex node);

/// The names from the top down, joined by slashes.
std::string path_of(const Scene& scene, NodeIndex node);

/// A new last child. It invalidates references into scene.nodes.
NodeIndex add_helper(Scene& scene, NodeIndex parent, std::string name, const Transform& local = {});

/// Whether a matrix is only a scale, a rotation and a move.
bool has_no_shear(const Mat4& matrix);

/// The factor of a matrix that only moves, turns and scales alike along all axes, and is no mirror. It is exactly 1
/// when it is nearly so.
std::optional<float> uniform_scale_of(const Mat4& matrix);

} // namespace unprefab
