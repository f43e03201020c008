#pragma once

#include "convert/avatar/figure.hpp"

namespace unprefab {

/// Adds a part's PhysBones, DynamicBones and UniVRM springs, with their colliders. Call it before any of the part's
/// nodes move.
void read_springs(Figure& figure, const Part& part);

/// Starts each chain after its last node for which `is_fixed` holds, and drops those that cannot swing then.
void trim_springs(Avatar& avatar, const std::function<bool(NodeIndex)>& is_fixed);

} // namespace unprefab
