#pragma once

#include "destinations/godot/layout/plan.hpp"

namespace unprefab::godot {

/// Adds the parts of sprites, tilemaps, lines and texts, with their classes.
void find_drawing_parts(const Scene& scene, Plan& plan);

/// Marks the objects that become Controls, and adds the parts of their images, widgets and groups.
void find_ui_parts(const Scene& scene, Plan& plan);

/// Godot draws a nine-patch's borders at the size of its pixels, so a node of this scale gives them Unity's size.
float patch_scale(const UiImage& image, Vec2 size);
/// The same for a text, whose size Godot takes in whole pixels.
float text_scale(const Text& text);

} // namespace unprefab::godot
