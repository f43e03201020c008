#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// Sets up the audio players, and adds those that are heard everywhere.
void add_sounds(Builder& builder);

} // namespace unprefab::godot
