#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// A Label3D, or a Label in a 2D scene.
void set_free_label(Builder& builder, NodeIndex object, const Part& part);

/// The text, font and alignment of a Label of this scale. Its colour is left to `self_modulate`.
void set_label(Project& project, Properties& properties, const Text& text, float scale);
/// The font, with its style.
ResourcePtr font_resource(Project& project, const Text& text);

} // namespace unprefab::godot
