#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// For a Tilemap that has a TilemapRenderer. Throws Error.
void convert_tilemap(SceneBuilder& builder, const Component& component);

} // namespace unprefab
