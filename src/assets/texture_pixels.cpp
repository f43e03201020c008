#include "assets/texture.hpp"
#include "base/error.hpp"
#include "codecs/image_file.hpp"
#include "codecs/image_operations.hpp"
#include "codecs/texture_format.hpp"

#include <algorithm>

namespace unprefab {
namespace {

constexpr uint8_t full = 255;

bool is_encoded_image(const Texture& texture) {
    return texture.format == 0;
}

std::pair<int, int> wanted_size(const Texture& texture, const TextureRequest& request) {
    if (request.raw) return size_within(texture.stored_width, texture.stored_height, request.max_size);
    return size_within(texture.width, texture.height, request.max_size);
}

StoredTexture stored_layer(const Texture& texture, int layer, const Bytes& data) {
    if (layer < 0 || layer >= texture.layers) fail(Code::damaged, "the texture has no layer {}", layer);
    if (data.empty()) fail(Code::not_converted, "the texture has no saved pixels");
    StoredTexture stored{texture.format, texture.stored_width, texture.stored_height, data};
    stored.switch_gobs_per_tile = texture.switch_gobs_per_tile;
    if (texture_format_info(texture.format).is_crunched) {
        stored.crunch_face = layer;
        return stored;
    }
    // A volume keeps the slices of a mip level together, the others the mip levels of a layer.
    const uint64_t stride = texture.shape == TextureShape::volume
                                ? texture_level_size(texture.format, stored.width, stored.height)
                                : data.size() / texture.layers;
    require_range(stride * layer, stride, data.size());
    stored.data = data.span().subspan(stride * layer, stride);
    return stored;
}

/// Unity stores a cube's faces top row first, unlike any other picture, so decoding has turned them over.
template <class Channel>
Pixels<Channel> upright(Pixels<Channel> image, TextureShape shape) {
    if (shape != TextureShape::cube && shape != TextureShape::cube_array) return image;
    for (int y = 0; y < image.height / 2; ++y)
        std::swap_ranges(image.at(0, y), image.at(0, y + 1), image.at(0, image.height - 1 - y));
    return image;
}

FloatImage stored_floats(const Texture& texture, int layer, TaskPool& pool) {
    const Bytes data = texture.read_bytes();
    if (is_encoded_image(texture)) return decode_image_float(data, texture.file_name);
    return upright(decode_texture_float(stored_layer(texture, layer, data), pool), texture.shape);
}

Image stored_pixels(const Texture& texture, const TextureRequest& request, TaskPool& pool) {
    if (texture.is_hdr && !request.raw) return to_srgb8(stored_floats(texture, request.layer, pool));
    const Bytes data = texture.read_bytes();
    if (is_encoded_image(texture)) return decode_image(data, texture.file_name);
    return upright(decode_texture(stored_layer(texture, request.layer, data), pool), texture.shape);
}

template <class Change>
void change_pixels(Image& image, Change change) {
    const std::span<uint8_t> channels = image.span();
    for (size_t i = 0; i < channels.size(); i += 4) change(&channels[i]);
}

void apply_swizzle(const std::array<uint8_t, 4>& swizzle, Image& image) {
    constexpr uint8_t first_inverse = 4;
    constexpr uint8_t zero = 8;
    change_pixels(image, [&](uint8_t* pixel) {
        const std::array<uint8_t, 4> old{pixel[0], pixel[1], pixel[2], pixel[3]};
        for (int channel = 0; channel < 4; ++channel) {
            const uint8_t source = swizzle[channel];
            if (source >= zero)
                pixel[channel] = source == zero ? 0 : full;
            else
                pixel[channel] = source < first_inverse ? old[source] : full - old[source - first_inverse];
        }
    });
}

void apply_import(const Texture& texture, Image& image) {
    const TextureImport& import = texture.import;
    if (import.normals_from_height)
        image = normal_map_from_height(image, import.bumpiness, import.sobel, texture.wrap_u == TextureWrap::repeat);
    if (import.flip_green) change_pixels(image, [](uint8_t* pixel) { pixel[1] = full - pixel[1]; });
    if (import.alpha_source == AlphaSource::none || texture.is_normal_map)
        change_pixels(image, [](uint8_t* pixel) { pixel[3] = full; });
    if (import.alpha_source == AlphaSource::grey)
        change_pixels(image, [](uint8_t* pixel) { pixel[3] = (pixel[0] + pixel[1] + pixel[2]) / 3; });
    if (import.swizzle != TextureImport{}.swizzle) apply_swizzle(import.swizzle, image);
}

} // namespace

Image decode_pixels(const Texture& texture, const TextureRequest& request, TaskPool& pool) {
    Image image = stored_pixels(texture, request, pool);
    const bool holds_normals = !request.raw && (texture.is_normal_map || request.as_normal_map);
    if (holds_normals && !is_encoded_image(texture)) rebuild_normal_map(image);
    if (const auto [width, height] = wanted_size(texture, request); width != image.width || height != image.height)
        image = resized(image, width, height, texture.is_srgb && !holds_normals);
    if (!request.raw && !texture.file_name.empty()) apply_import(texture, image);
    return image;
}

FloatImage decode_pixels_float(const Texture& texture, const TextureRequest& request, TaskPool& pool) {
    FloatImage image = stored_floats(texture, request.layer, pool);
    if (const auto [width, height] = wanted_size(texture, request); width != image.width || height != image.height)
        image = resized(image, width, height);
    return image;
}

bool can_be_copied(const Texture& texture, const TextureRequest& request, bool ignore_alpha) {
    if (texture.web_extension.empty()) return false;
    if (wanted_size(texture, request) != std::pair(texture.stored_width, texture.stored_height)) return false;
    if (request.raw) return true;
    const TextureImport& import = texture.import;
    if (import.normals_from_height || import.flip_green || import.swizzle != TextureImport{}.swizzle) return false;
    return ignore_alpha || import.alpha_source == AlphaSource::input;
}

} // namespace unprefab
