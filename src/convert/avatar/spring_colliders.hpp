#pragma once

#include "convert/avatar/figure.hpp"

namespace unprefab {

/// Adds the collider of a PhysBone or DynamicBone, or a group of UniVRM's. Returns indices into Avatar::colliders.
std::vector<uint32_t> add_colliders(Figure& figure, const Part& part, const Component& script);

} // namespace unprefab
