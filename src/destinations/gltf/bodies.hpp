#pragma once

#include "destinations/lowering.hpp"

namespace unprefab {

/// Arranges rigid bodies as Godot 4 needs them: the node of a body has no mesh and no scale in the world, and the
/// body's colliders are its direct children. All stays where it is in the world.
void arrange_bodies(const Lowering& lowering);

} // namespace unprefab
