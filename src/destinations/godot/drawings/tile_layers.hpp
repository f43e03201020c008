#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// From the pixels of the TileMapLayer for the cells at one Z, taken as hundredths of a metre, to the tilemap's space
/// in Unity's axes.
Mat4 tile_layer_placement(const Tilemap& tilemap, int z);

/// Gives the TileMapLayer its tiles, and a child for each further Z and size of pixel.
void set_tile_layers(Builder& builder, NodeIndex object, const Part& part);

} // namespace unprefab::godot
