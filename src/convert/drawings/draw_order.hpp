#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// Sets Scene::is_flat.
void decide_flatness(SceneBuilder& builder);

/// Gives each sprite, tilemap, line and text outside a canvas its DrawOrder.
void order_drawings(SceneBuilder& builder);

} // namespace unprefab
