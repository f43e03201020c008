#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// Adds an AnimationPlayer to each object that has clips, and an AnimationTree if it has a controller too.
void add_players(Builder& builder);

/// Writes their clips, libraries and controllers.
void set_players(Builder& builder);

} // namespace unprefab::godot
