#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// Gives an object's Control the anchors, offsets, turn and scale of its RectTransform.
void place_control(Builder& builder, NodeIndex object);

/// Lets a Control of this scale fill its parent but for margins: left, bottom, right and top.
void fill_parent(Properties& properties, float scale = 1, Vec4 margins = Vec4(0));

/// Puts a Control below a Node2D on a rectangle in an object's space. One of its units is `unit` large there.
void place_in_plane(Builder& builder, TreeIndex control, NodeIndex object, Rectangle place, float unit,
                    Vec2 signs = Vec2(1));

} // namespace unprefab::godot
