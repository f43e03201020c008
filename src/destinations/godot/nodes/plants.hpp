#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// Adds the trees and details of terrains as MultiMeshInstance3D nodes.
void add_plants(Builder& builder);

} // namespace unprefab::godot
