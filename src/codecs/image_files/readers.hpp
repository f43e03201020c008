#pragma once

#include "codecs/image_file.hpp"

#include <optional>

// The reader of each format, for image_file.cpp. `inspect_*` leaves `format` to the caller, and `decode_*` is called
// only for a file that passed it. Channel is uint8_t or float.
namespace unprefab {

ImageFileInfo inspect_png(ByteSpan file);
/// Nothing for the kinds that are left to stb: interlaced, palette, colour key, or not 8 bits deep.
std::optional<Image> decode_common_png(ByteSpan file);

ImageFileInfo inspect_jpeg(ByteSpan file);

ImageFileInfo inspect_with_stb(ByteSpan file);
template <class Channel>
Pixels<Channel> decode_with_stb(ByteSpan file);
template <>
Image decode_with_stb(ByteSpan file);
template <>
FloatImage decode_with_stb(ByteSpan file);
template <class Channel>
Pixels<Channel> decode_tga(ByteSpan file);

ImageFileInfo inspect_bmp(ByteSpan file);
template <class Channel>
Pixels<Channel> decode_bmp(ByteSpan file);

ImageFileInfo inspect_psd(ByteSpan file);
template <class Channel>
Pixels<Channel> decode_psd(ByteSpan file);

ImageFileInfo inspect_tiff(ByteSpan file);
template <class Channel>
Pixels<Channel> decode_tiff(ByteSpan file);

ImageFileInfo inspect_exr(ByteSpan file);
FloatImage decode_exr(ByteSpan file);

} // namespace unprefab
