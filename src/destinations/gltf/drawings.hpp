#pragma once

#include "destinations/lowering.hpp"

namespace unprefab {

/// Lets plain readers play the frames of sprites, and draw sprites, tilemaps and lines in Unity's order.
void lower_drawings(const Lowering& lowering);

/// Reports what comes over only as data.
void report_undrawn_parts(const Lowering& lowering);

} // namespace unprefab
