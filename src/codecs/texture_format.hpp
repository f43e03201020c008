#pragma once

#include "base/task_pool.hpp"
#include "codecs/image.hpp"

namespace unprefab {

/// One image as Unity stores it for the GPU: bottom row first, the largest mip level leading.
struct StoredTexture {
    int format = 0; ///< Unity's TextureFormat
    int width = 0;
    int height = 0;
    ByteSpan data;
    /// Crunch only: which face of a cubemap, since one stream holds all six.
    int crunch_face = 0;
    /// Not 0 if the blocks lie in the tiles of the Nintendo Switch: how many GOBs high those are.
    int switch_gobs_per_tile = 0;
};

struct TextureFormatInfo {
    std::string_view name; ///< as in Unity's enum
    bool has_alpha = false;
    bool is_hdr = false; ///< its values can pass 1
    bool is_crunched = false;
};

/// Throws Error for a format that is not known.
TextureFormatInfo texture_format_info(int format);

/// The bytes of one mip level. Not for Crunch.
uint64_t texture_level_size(int format, int width, int height);

/// The TextureFormat that stores the same bytes as a GraphicsFormat, which texture arrays name instead.
int texture_format_of_graphics_format(int graphics_format);

/// The largest level, upright, with values as stored: an absent colour channel is 0, and absent alpha is opaque.
/// Either works for every format; 8 bits clamp. Throws Error, before allocating, when the data is too short.
Image decode_texture(const StoredTexture& texture, TaskPool& pool);
FloatImage decode_texture_float(const StoredTexture& texture, TaskPool& pool);

} // namespace unprefab
