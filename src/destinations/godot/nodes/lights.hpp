#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

void add_lights(Builder& builder);
void add_cameras(Builder& builder);

/// From a Light's `intensity` to Godot's energy.
float energy_factor(const Builder& builder, const Light& light);
/// The name of the property.
std::string_view range_property(const Light& light);

/// The node of the camera that a scene is first seen through, or no_node.
NodeIndex main_camera(const Builder& builder);

} // namespace unprefab::godot
