#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// Sets up the bodies and areas of a 2D scene, and adds their shapes.
void add_physics_2d(Builder& builder);

} // namespace unprefab::godot
