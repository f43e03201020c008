#include "convert/lighting/images.hpp"

#include "assets/texture.hpp"
#include "base/once.hpp"
#include "base/text.hpp"
#include "codecs/exr_encoder.hpp"
#include "codecs/image_operations.hpp"
#include "codecs/png_encoder.hpp"
#include "convert/project_settings.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <numbers>

namespace unprefab {
namespace {

constexpr std::string_view folder = "lighting";
constexpr int faces = 6;
constexpr int largest_face = 2048;
constexpr float gamma = 2.2F;

using Sides = std::array<std::optional<ObjectKey>, faces>;
struct LightingImageCache {
    OnceMap<std::pair<ObjectKey, LightingImage>, AttachmentPtr> images;
    OnceMap<std::pair<Sides, std::string>, AttachmentPtr> skies;
};

/// Stored values stand for (colour x range) to the power of gamma, times alpha to that power if `has_multiplier`.
struct Encoding {
    int usage; ///< Unity's TextureUsageMode
    float range;
    bool has_multiplier;
};
constexpr Encoding encodings[] = {{1, 2, false}, {7, 2, false}, {2, 5, true}, {5, 5, true}};

const Encoding* encoding_of(const Texture& texture) {
    const auto* found = std::ranges::find(encodings, texture.usage, &Encoding::usage);
    return found == std::end(encodings) || texture.is_hdr ? nullptr : found;
}

/// A texture that holds light.
class LightTexture {
public:
    LightTexture(Context& context, ObjectKey key)
        : context_(context), key_(key), texture_(load_texture(context.library, key)) {}

    const Texture* operator->() const { return &texture_; }
    bool has_high_range() const { return texture_.is_hdr || encoding_of(texture_); }

    FloatImage stored(int layer = 0) const {
        return decode_pixels_float(texture_, {.layer = layer, .raw = true}, context_.pool);
    }

    FloatImage linear(int layer = 0) const {
        FloatImage image = stored(layer);
        const Encoding* encoding = encoding_of(texture_);
        // A build in the gamma colour space keeps even its HDR textures in that space.
        const bool is_gamma =
            texture_.is_hdr && key_.asset->is_built && project_settings(context_, *key_.asset).is_gamma_space;
        for (float* pixel = image.channels.get(); pixel != image.at(0, image.height); pixel += 4) {
            Vec3 color = glm::make_vec3(pixel);
            if (!texture_.is_hdr) color = srgb_to_linear(color);
            if (is_gamma) color = glm::pow(glm::max(color, 0.0F), Vec3(gamma));
            if (encoding) color *= std::pow(encoding->range * (encoding->has_multiplier ? pixel[3] : 1), gamma);
            std::copy_n(glm::value_ptr(color), 3, pixel);
            pixel[3] = 1;
        }
        return image;
    }

private:
    Context& context_;
    ObjectKey key_;
    Texture texture_;
};

FloatImage within(FloatImage image, int max_size) {
    const auto [width, height] = size_within(image.width, image.height, max_size);
    return width == image.width && height == image.height ? std::move(image) : resized(image, width, height);
}

/// A player's lightmaps and cubemaps have no names.
std::string name_or(const std::string& name, std::string_view fallback) {
    return name.empty() ? std::string(fallback) : name;
}

AttachmentPtr write_lightmap(Context& context, const LightTexture& texture) {
    const int max_size = context.settings.max_texture_size;
    const bool fits = max_size == 0 || std::max(texture->stored_width, texture->stored_height) <= max_size;
    const Bytes file = fits && extension_of(texture->file_name) == ".exr"
                           ? texture->read_bytes()
                           : encode_exr(within(texture.linear(), max_size));
    return context.attach(folder, name_or(texture->name, "lightmap"), ".exr", file);
}

AttachmentPtr write_data(Context& context, const LightTexture& texture, bool holds_directions) {
    const FloatImage values = within(texture.stored(), context.settings.max_texture_size);
    const size_t mirrored = context.settings.mirror.axis() == Mirror::Axis::x ? 0 : 2;
    Image image(values.width, values.height);
    for (size_t i = 0; i < 4 * image.pixel_count(); ++i) {
        const float value = holds_directions && i % 4 == mirrored ? 1 - values.channels[i] : values.channels[i];
        image.channels[i] = value > 0 ? static_cast<uint8_t>(std::lround(std::min(value, 1.0F) * UINT8_MAX)) : 0;
    }
    const std::string name = name_or(texture->name, holds_directions ? "directions" : "shadow-mask");
    return context.attach(folder, name, ".png", encode_png(image, context.pool));
}

/// A face in Unity's axes, laid out as graphics cards take it.
using FaceReader = std::function<FloatImage(int face)>;

/// Copies a face to where it belongs once the axes are mirrored.
template <class Channel>
void put_face(const Pixels<Channel>& pixels, int face, Mirror::Axis axis, Pixels<Channel>& strip) {
    const int side = strip.height;
    const bool is_swapped = face / 2 == (axis == Mirror::Axis::x ? 0 : 2);
    const bool flips_rows = axis == Mirror::Axis::z && face / 2 == 1;
    const int left = side * (is_swapped ? face ^ 1 : face);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            std::copy_n(flips_rows ? pixels.at(x, side - 1 - y) : pixels.at(side - 1 - x, y), 4, strip.at(left + x, y));
}

AttachmentPtr write_faces(Context& context, std::string_view name, int side, bool has_high_range,
                          const FaceReader& read) {
    side = std::min(size_within(side, side, context.settings.max_texture_size).first, largest_face);
    const Mirror::Axis axis = context.settings.mirror.axis();
    const auto sized = [&](int face) {
        FloatImage image = read(face);
        return image.width == side && image.height == side ? std::move(image) : resized(image, side, side);
    };
    if (has_high_range) {
        FloatImage strip(int64_t{faces} * side, side);
        context.pool.for_each(faces, [&](int face) { put_face(sized(face), face, axis, strip); });
        return context.attach(folder, name, ".exr", encode_exr(strip));
    }
    Image strip(int64_t{faces} * side, side);
    context.pool.for_each(faces, [&](int face) { put_face(to_srgb8(sized(face)), face, axis, strip); });
    return context.attach(folder, name, ".png", encode_png(strip, context.pool));
}

/// `across` and `down` run from -1 to 1.
Vec3 direction_of(int face, float across, float down) {
    const Vec3 directions[] = {{1, -down, -across}, {-1, -down, across}, {across, 1, down},
                               {across, -1, -down}, {across, -down, 1},  {-across, -down, -1}};
    return glm::normalize(directions[face]);
}

/// `centre` is the share of a turn from +Z towards +X at which the picture's middle lies.
FloatImage face_of_panorama(const FloatImage& panorama, int face, int side, float centre) {
    constexpr float pi = std::numbers::pi_v<float>;
    FloatImage image(side, side);
    const auto pixel = [&](glm::ivec2 p) {
        return glm::make_vec4(
            panorama.at((p.x + panorama.width) % panorama.width, std::clamp(p.y, 0, panorama.height - 1)));
    };
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Vec2 point = (Vec2(x, y) + 0.5F) * (2.0F / static_cast<float>(side)) - 1.0F;
            const Vec3 way = direction_of(face, point.x, point.y);
            const Vec2 uv(glm::fract(0.5F + std::atan2(way.x, way.z) / (2 * pi) - centre),
                          std::acos(std::clamp(way.y, -1.0F, 1.0F)) / pi);
            const Vec2 at = uv * Vec2(panorama.width, panorama.height) - 0.5F;
            const glm::ivec2 p(glm::floor(at));
            const Vec2 share = glm::fract(at);
            const Vec4 color = glm::mix(glm::mix(pixel(p), pixel({p.x + 1, p.y}), share.x),
                                        glm::mix(pixel({p.x, p.y + 1}), pixel(p + 1), share.x), share.y);
            std::copy_n(glm::value_ptr(color), 4, image.at(x, y));
        }
    }
    return image;
}

/// How Unity's importer finds the faces in one image, by its proportions.
struct FaceLayout {
    int columns;
    int rows;
    std::array<int, faces> cells;
};
constexpr FaceLayout face_layouts[] = {
    {6, 1, {0, 1, 2, 3, 4, 5}}, {1, 6, {0, 1, 2, 3, 4, 5}}, {4, 3, {6, 4, 1, 9, 5, 7}}};

AttachmentPtr write_cubemap(Context& context, const LightTexture& texture, bool is_sky_panorama) {
    const std::string name = name_or(texture->name, "cubemap");
    const auto write = [&](int side, const FaceReader& read) {
        return write_faces(context, name, side, texture.has_high_range(), read);
    };
    if (texture->shape == TextureShape::cube)
        return write(texture->width, [&](int face) { return texture.linear(face); });
    const FloatImage whole = texture.linear();
    for (const FaceLayout& layout : face_layouts) {
        const int side = whole.width / layout.columns;
        if (side * layout.columns != whole.width || side * layout.rows != whole.height) continue;
        return write(side, [&](int face) {
            const int cell = layout.cells[face];
            FloatImage image(side, side);
            for (int y = 0; y < side; ++y)
                std::copy_n(whole.at(cell % layout.columns * side, cell / layout.columns * side + y), 4 * side,
                            image.at(0, y));
            return image;
        });
    }
    if (!is_sky_panorama && whole.width <= whole.height)
        fail(Code::unsupported,
             "a cubemap of {} x {} pixels is no strip, wide cross or panorama; a build holds its faces", whole.width,
             whole.height);
    const int side = std::clamp(whole.width / 4, 1, largest_face);
    return write(side, [&](int face) { return face_of_panorama(whole, face, side, is_sky_panorama ? 0.25F : 0); });
}

AttachmentPtr write_image(Context& context, ObjectKey key, LightingImage kind) {
    const LightTexture texture(context, key);
    if (kind == LightingImage::lightmap) return write_lightmap(context, texture);
    if (kind == LightingImage::cubemap || kind == LightingImage::panorama)
        return write_cubemap(context, texture, kind == LightingImage::panorama);
    return write_data(context, texture, kind == LightingImage::directions);
}

AttachmentPtr write_six_sides(Context& context, const Sides& sides, std::string_view name) {
    std::array<std::optional<LightTexture>, faces> textures;
    int side = 1;
    bool has_high_range = false;
    for (int face = 0; face < faces; ++face) {
        const std::optional<ObjectKey>& key = sides[face];
        if (!key) continue;
        const LightTexture& texture = textures[face].emplace(context, *key);
        side = std::max(side, texture->width);
        has_high_range |= texture.has_high_range();
    }
    return write_faces(context, name, side, has_high_range, [&](int face) {
        if (const std::optional<LightTexture>& texture = textures[face]) return texture->linear();
        FloatImage grey(1, 1);
        std::ranges::fill(grey.span(), srgb_to_linear(0.5F));
        grey.channels[3] = 1;
        return grey;
    });
}

} // namespace

AttachmentPtr attach_lighting_image(Context& context, ObjectKey texture, LightingImage kind) {
    return context.cache<LightingImageCache>().images.get({texture, kind}, [&] {
        return in_file(texture.asset->source, [&] { return write_image(context, texture, kind); });
    });
}

AttachmentPtr attach_six_sides(Context& context, const Sides& sides, std::string_view name) {
    return context.cache<LightingImageCache>().skies.get({sides, std::string(name)},
                                                         [&] { return write_six_sides(context, sides, name); });
}

} // namespace unprefab
