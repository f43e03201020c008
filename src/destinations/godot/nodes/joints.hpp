#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// Adds the nodes of joints and wheels.
void add_joints(Builder& builder);

/// Gives joints the paths of their bodies.
void set_joints(Builder& builder);

} // namespace unprefab::godot
