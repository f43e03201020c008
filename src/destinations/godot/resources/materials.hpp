#pragma once

#include "destinations/godot/project.hpp"
#include "scene/material.hpp"

namespace unprefab::godot {

/// A file for a material of Unity's, else an embedded resource. It is a StandardMaterial3D where that loses nothing,
/// and otherwise a ShaderMaterial. Null for null.
ResourcePtr material_resource(Project& project, const std::shared_ptr<const Material>& material);

/// Of a StandardMaterial3D, for a node that needs a copy of its own. What that loses is reported.
Properties standard_material(Project& project, const Material& material);

} // namespace unprefab::godot
