#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// For a Tilemap that has a TilemapRenderer. Throws Error.
void convert_tilemap(SceneBuilder& builder, const Component& component);

/// Whether it is a TilemapRenderer whose tiles Unity sorts one by one among sprites. Such a map goes behind them here.
bool sorts_each_tile(const Component& renderer);

} // namespace unprefab
