#pragma once

#include "codecs/image.hpp"

namespace unprefab {

enum class ImageFileFormat { none, png, jpeg, tga, psd, tiff, bmp, gif, exr, hdr };

/// Tells by the first 32 bytes. TGA has no signature, so it also needs a name that ends in .tga.
ImageFileFormat image_format_of(ByteSpan head, std::string_view file_name);

/// Whether the path ends like that of an image which is read, a DDS file included.
bool is_image_name(std::string_view path);

struct ImageFileInfo {
    ImageFileFormat format = ImageFileFormat::none;
    int width = 0;
    int height = 0;
    /// The file can hold transparency; all its pixels may still be opaque.
    bool has_alpha = false;
    bool is_hdr = false;
    /// A whole PNG or JPEG of a kind that glTF readers take, which can be copied without decoding.
    bool is_web_ready = false;
};

// These throw Error for a file that is no image, damaged, or too large.

/// Decodes no pixels.
ImageFileInfo inspect_image(ByteSpan file, std::string_view file_name);

/// A JPEG without its Exif block, whose rotation Unity ignores and some glTF readers obey. Any other file as it is.
Bytes without_exif(const Bytes& file);

/// An HDR file is clamped and sRGB-encoded.
Image decode_image(ByteSpan file, std::string_view file_name);

/// Linear for an HDR file; otherwise the stored values from 0 to 1, with all their precision.
FloatImage decode_image_float(ByteSpan file, std::string_view file_name);

} // namespace unprefab
