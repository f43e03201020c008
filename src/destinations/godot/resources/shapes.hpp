#pragma once

#include "destinations/godot/project.hpp"

namespace unprefab::godot {

/// A box, sphere or capsule, with its size multiplied by `scale`.
ResourcePtr primitive_shape(const Collider& collider, Vec3 scale);

/// A file for a mesh of Unity's, else an embedded resource.
ResourcePtr mesh_shape(Project& project, const Mesh& mesh, bool is_convex);

struct HeightMapShape {
    ResourcePtr shape;
    /// From its grid of unit cells around the origin to the terrain's space.
    Mat4 placement{1};
};

/// `mesh` is the terrain's own, and names the file.
HeightMapShape height_map_shape(Project& project, const Heights& heights, const Mesh& mesh);

} // namespace unprefab::godot
