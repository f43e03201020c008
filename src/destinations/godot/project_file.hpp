#pragma once

#include "destinations/godot/project.hpp"

namespace unprefab::godot {

/// Writes project.godot, with the game's name, first scene, layers and gravity, unless the folder is in a project
/// already.
void write_project_file(const Project& project);

} // namespace unprefab::godot
