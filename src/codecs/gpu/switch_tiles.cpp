#include "codecs/gpu/switch_tiles.hpp"

#include "base/error.hpp"

#include <algorithm>

namespace unprefab::gpu {

Bytes untile_switch(ByteSpan tiled, const BlockCodec& codec, int width, int height, int gobs_per_tile) {
    constexpr uint64_t gob_width = 64;
    constexpr uint64_t gob_height = 8;
    constexpr uint64_t run = 16; // so many bytes of a row stay together
    const uint64_t row_size = static_cast<uint64_t>(codec.columns(width)) * codec.bytes;
    const uint64_t rows = codec.rows(height);
    const uint64_t tile_height = gob_height * gobs_per_tile;
    const uint64_t tile_size = gob_width * tile_height;
    const uint64_t tiles_across = (row_size + gob_width - 1) / gob_width;
    const uint64_t size = tiles_across * ((rows + tile_height - 1) / tile_height) * tile_size;
    if (tiled.size() < size)
        fail(Code::damaged, "{} x {} pixels in the Switch's tiles take {} bytes, but there are {}", width, height, size,
             tiled.size());

    Buffer plain(row_size * rows);
    for (uint64_t y = 0; y < rows; ++y) {
        for (uint64_t x = 0; x < row_size; x += run) {
            const uint64_t tile = y / tile_height * tiles_across + x / gob_width;
            const uint64_t gob = y % tile_height / gob_height;
            const uint64_t within_gob = x % 64 / 32 * 256 + y % 8 / 2 * 64 + x % 32 / 16 * 32 + y % 2 * 16;
            std::copy_n(&tiled[tile * tile_size + gob * gob_width * gob_height + within_gob],
                        std::min(run, row_size - x), plain.data() + y * row_size + x);
        }
    }
    return plain.share();
}

} // namespace unprefab::gpu
