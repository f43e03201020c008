#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// Sets up bodies and areas, and adds their shapes.
void add_physics(Builder& builder);

} // namespace unprefab::godot
