#pragma once

#include "destinations/godot/project.hpp"
#include "scene/mesh.hpp"

namespace unprefab::godot {

/// Godot's limit. Further primitives are left out.
constexpr size_t most_surfaces = 256;

/// An ArrayMesh with a surface for each primitive. As in Unity its nodes hold the materials, so all its users share
/// one file; a mesh that a converter made up is embedded. A lightmap reads UV2, which `second_uv_set` fills.
ResourcePtr mesh_resource(Project& project, const Mesh& mesh, int second_uv_set = 1);

/// An embedded one that holds its materials, for a user that has no slot for each.
ResourcePtr mesh_with_materials(Project& project, const Mesh& mesh);

std::vector<std::string> blend_shape_names(const Geometry& geometry);

} // namespace unprefab::godot
