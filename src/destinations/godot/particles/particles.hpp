#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// Sets up the GPUParticles3D of each system, and gives it a child for each further burst.
void add_particles(Builder& builder);

} // namespace unprefab::godot
