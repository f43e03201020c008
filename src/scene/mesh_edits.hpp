#pragma once

#include "scene/scene.hpp"

#include <functional>
#include <span>

namespace unprefab {

/// Gives the node a mesh of its own, whose geometry may be changed. It invalidates references into scene.meshes.
Geometry& own_geometry(Scene& scene, Node& node);

/// Makes a vertex of each index, in that order. The submeshes are left for the caller to renumber.
void copy_vertices(Geometry& geometry, std::span<const uint32_t> indices);

/// Moves each vertex, with its directions and morph targets, by the matrix that its index gives.
void transform_vertices(Geometry& geometry, const std::function<Mat4(size_t)>& matrix_of);

/// Takes the joints that move no vertex out of the skins: each garment of a model lists all the bones of that model.
void drop_idle_joints(Scene& scene);

/// Moves the vertices by the default weights of their morph targets, and sets those weights to 0.
void bake_default_weights(Scene& scene);

} // namespace unprefab
