#pragma once

#include "assets/asset.hpp"
#include "base/task_pool.hpp"
#include "codecs/image.hpp"

#include <functional>

namespace unprefab {

class Library;

// In the order of Unity's numbers.
enum class TextureWrap { repeat, clamp, mirror, mirror_once };
enum class TextureFilter { point, bilinear, trilinear };
enum class AlphaSource { none, input, grey };

enum class TextureShape { flat, cube, array, cube_array, volume };

/// What Unity's importer does to the pixels of an image file.
struct TextureImport {
    AlphaSource alpha_source = AlphaSource::input;
    bool normals_from_height = false;
    float bumpiness = 0.25F;
    bool sobel = false;
    bool flip_green = false;
    /// Colour is spread into the clear texels.
    bool alpha_is_transparency = false;
    /// For each channel, Unity's TextureImporterSwizzle: 0 to 3 a channel, 4 to 7 one minus it, 8 zero, 9 one.
    std::array<uint8_t, 4> swizzle{0, 1, 2, 3};
};

/// A texture whichever form it came in. It holds no pixels, and is valid while its Library is.
struct Texture {
    std::string name;
    /// As Unity samples it: for an image file, after the importer's maximum size.
    int width = 0;
    int height = 0;
    /// The size of the stored pixels. A sprite of an image file is measured in these.
    int stored_width = 0;
    int stored_height = 0;
    /// An image file is always flat, whatever its importer makes of it.
    TextureShape shape = TextureShape::flat;
    /// Faces (+X, -X, +Y, -Y, +Z, -Z), array layers or depth slices.
    int layers = 1;

    bool is_srgb = true;
    bool is_hdr = false;
    /// False when all is certainly opaque.
    bool has_alpha = false;
    bool is_normal_map = false;
    TextureWrap wrap_u = TextureWrap::repeat;
    TextureWrap wrap_v = TextureWrap::repeat;
    TextureFilter filter = TextureFilter::bilinear;
    bool has_mipmaps = true;
    /// A Texture2D's m_LightmapFormat, which tells how a lightmap or a normal map is encoded.
    int usage = 0;

    /// Unity's TextureFormat of the bytes, or 0 when they are those of an image file other than DDS.
    int format = 0;
    /// The height of the Nintendo Switch's tiles, or 0; see StoredTexture.
    int switch_gobs_per_tile = 0;
    /// An image file's name, and ".png" or ".jpg" if any glTF reader takes it as it is.
    std::string file_name;
    std::string_view web_extension;
    TextureImport import;
    /// Throws Error.
    std::function<Bytes()> read_bytes;
};

/// An image file of a project (the key's id does not matter), a Texture2D, Cubemap, Texture2DArray, CubemapArray or
/// Texture3D object, a model's embedded image, or one of Unity's built-in textures. Not cached. Throws Error, with
/// Code::not_converted for a texture that has no saved pixels, such as a RenderTexture or a font's dynamic atlas.
Texture load_texture(const Library& library, ObjectKey key);

/// The width and height, shrunk in proportion until neither is past `max_size`; 0 sets no limit.
std::pair<int, int> size_within(int width, int height, int max_size);

struct TextureRequest {
    int layer = 0;
    /// Pixels as stored: no import setting applies, not even the size, and no normal map is rebuilt.
    bool raw = false;
    /// The texture is sampled as a normal map, though it may not be marked as one.
    bool as_normal_map = false;
    /// No side is longer than this; 0 for no further limit.
    int max_size = 0;
};

// These decode anew on each call, top row first, and throw Error.

/// A normal map comes as plain RGB, and HDR values are clamped and sRGB-encoded.
Image decode_pixels(const Texture& texture, const TextureRequest& request, TaskPool& pool);
/// Linear if the texture is HDR, otherwise the stored values from 0 to 1. Of the import settings only the size applies.
FloatImage decode_pixels_float(const Texture& texture, const TextureRequest& request, TaskPool& pool);

/// Whether `read_bytes` gives a PNG or JPEG that shows what decode_pixels would, so that it can be copied. With
/// `ignore_alpha`, the caller does not mind what its alpha holds.
bool can_be_copied(const Texture& texture, const TextureRequest& request, bool ignore_alpha = false);

} // namespace unprefab
