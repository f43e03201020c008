#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// Colliders and rigid bodies. Call it after the renderers, whose ProBuilder meshes collide too.
void convert_physics(SceneBuilder& builder);

} // namespace unprefab
