#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// Adds a scene's WorldEnvironment: sky, ambient light, fog, and what its global volumes say.
void add_environment(Builder& builder);

} // namespace unprefab::godot
