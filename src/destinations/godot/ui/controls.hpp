#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// Sets up the Controls of canvases: places, graphics, masks and containers.
void add_controls(Builder& builder);

} // namespace unprefab::godot
