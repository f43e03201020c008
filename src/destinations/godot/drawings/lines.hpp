#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// A ribbon that data/godot/ribbon.gd turns to the camera, or a Line2D.
void set_line(Builder& builder, NodeIndex object, const Part& part);

} // namespace unprefab::godot
