#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

class Prefabs;

/// Colliders and rigid bodies. Call it after the renderers, whose ProBuilder meshes collide too.
void convert_physics(SceneBuilder& builder, Prefabs& prefabs);

} // namespace unprefab
