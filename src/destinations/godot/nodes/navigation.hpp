#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// Adds navigation agents, obstacles and links. They need a navigation mesh, which Godot bakes.
void add_navigation(Builder& builder);

} // namespace unprefab::godot
