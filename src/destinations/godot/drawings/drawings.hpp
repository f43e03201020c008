#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// What gives a sprite, tilemap or text its size and turns it to the front.
Mat4 drawing_correction(const Builder& builder, const Part& part);

/// Sets up sprites, tilemaps, lines, and the texts that are no Controls.
void add_drawings(Builder& builder);

/// The `offset` of a Sprite2D or Sprite3D that shows this sprite.
Vec2 sprite_offset(const SpriteRenderer& renderer, const SpriteImage& sprite, bool is_flat);
/// Null for null.
ResourcePtr sprite_texture(Project& project, const SpritePtr& sprite);
/// Keeps pixel art sharp on a CanvasItem.
void set_filter(Properties& properties, const SpritePtr& sprite);
/// The texture, margins and tiling of a NinePatchRect.
void set_patches(Project& project, Properties& properties, const SpritePtr& sprite, bool repeats);

} // namespace unprefab::godot
