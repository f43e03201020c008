#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// Adds the nodes of all GameObjects, their parts and their skeletons: classes, transforms, tags and ids.
void add_objects(Builder& builder);

} // namespace unprefab::godot
