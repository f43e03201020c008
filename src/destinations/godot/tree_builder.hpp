#pragma once

#include "destinations/godot/project.hpp"
#include "scene/scene.hpp"

namespace unprefab::godot {

/// Also writes the resources that it uses. It changes the scene on the way.
Tree build_tree(Project& project, const Root& root, Scene& scene);

} // namespace unprefab::godot
