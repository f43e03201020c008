#pragma once

#include "destinations/lowering.hpp"

namespace unprefab {

/// Makes an avatar's scene what VRM's readers expect. Its view point is then in the head's space.
void lower_for_vrm(const Lowering& lowering);

} // namespace unprefab
