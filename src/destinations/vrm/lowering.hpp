#pragma once

#include "destinations/lowering.hpp"

namespace unprefab {

// These make an avatar's scene what the readers of each version expect. Its view point is then in the head's space.
void lower_for_vrm(const Lowering& lowering);
void lower_for_vrm0(const Lowering& lowering);

} // namespace unprefab
