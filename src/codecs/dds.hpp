#pragma once

#include "base/bytes.hpp"

namespace unprefab {

/// A DDS file holds pixels as the GPU takes them, so it is decoded like a built texture and not like an image file.
struct DdsInfo {
    int format = 0; ///< Unity's TextureFormat
    int width = 0;
    int height = 0;
    /// Where the largest mip level of the first face starts.
    size_t data_offset = 0;
    bool is_cube = false;
    /// The format has an alpha channel, but the file says that it holds nothing.
    bool has_unused_alpha = false;
};

bool is_dds(ByteSpan head);

/// Throws Error for a damaged header or a pixel format that is not read.
DdsInfo inspect_dds(ByteSpan file);

} // namespace unprefab
