#pragma once

#include "base/bytes.hpp"
#include "codecs/gpu/block_codec.hpp"

namespace unprefab::gpu {

/// The blocks of the largest mip level in plain rows, from the "block linear" order of the Nintendo Switch's GPU.
/// There a GOB is 64 bytes by 8 rows, and a tile is a stack of `gobs_per_tile` of them. Throws Error when `tiled` is
/// too short.
Bytes untile_switch(ByteSpan tiled, const BlockCodec& codec, int width, int height, int gobs_per_tile);

} // namespace unprefab::gpu
