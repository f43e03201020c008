#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// Converts every SpriteRenderer, and gives it a mesh.
void convert_sprites(SceneBuilder& builder);

} // namespace unprefab
