#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// Sets up buttons, toggles, sliders and input fields. They are unseen, and data/godot/widget.gd shows their state
/// through Unity's own graphics.
void set_widgets(Builder& builder);

} // namespace unprefab::godot
