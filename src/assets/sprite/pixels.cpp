#include "assets/sprite.hpp"
#include "assets/texture.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"
#include "codecs/image_operations.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace unprefab {
namespace {

constexpr size_t pixel_size = 4;
/// Rectangles that were scaled miss whole pixels by a rounding error.
constexpr float slack = 0.01F;

/// A whole number as an int; any that is no pixel's coordinate comes out beyond every texture.
int whole(float number) {
    constexpr float far = 2 * limits::texture_side;
    return static_cast<int>(number > -far ? std::min(number, far) : -far);
}

/// The pixels that the sprite's rectangle in the texture touches, upright, and where they begin within the sprite.
struct Piece {
    Image image;
    Vec2 corner;
};

Piece take_piece(const Sprite& sprite, const Image& texture) {
    const Vec2 low = sprite.texture_rect.corner * sprite.texture_scale;
    const Vec2 high = low + sprite.texture_rect.size * sprite.texture_scale;
    const int left = std::max(whole(std::floor(low.x + slack)), 0);
    const int bottom = std::max(whole(std::floor(low.y + slack)), 0);
    const int right = std::min(whole(std::ceil(high.x - slack)), texture.width);
    const int top = std::min(whole(std::ceil(high.y - slack)), texture.height);
    if (left >= right || bottom >= top)
        fail(Code::not_converted, "the sprite covers no pixel of its {} x {} texture", texture.width, texture.height);

    Image image = cropped(texture, left, texture.height - top, right - left, top - bottom);
    Vec2 margin = low - Vec2(left, bottom);
    const Vec2 far_margin = Vec2(right, top) - high;
    const SpriteRotation rotation = sprite.rotation;
    if (rotation == SpriteRotation::flip_horizontal || rotation == SpriteRotation::half_turn) {
        flip_horizontally(image);
        margin.x = far_margin.x;
    }
    if (rotation == SpriteRotation::flip_vertical || rotation == SpriteRotation::half_turn) {
        flip_vertically(image);
        margin.y = far_margin.y;
    }
    if (rotation == SpriteRotation::quarter_turn) {
        image = turned(image, 1);
        margin = {margin.y, far_margin.x};
    }
    return {std::move(image), sprite.texture_offset * sprite.texture_scale - margin};
}

/// Calls `fill(row, from, to)` for the runs of pixels whose centres a polygon covers. Rows count from the bottom.
template <class Fill>
void scan(std::span<const Vec2> polygon, float scale, int rows, Fill&& fill) {
    int first = rows;
    int last = 0;
    for (const Vec2 point : polygon) {
        first = std::min(first, whole(std::floor(point.y * scale)));
        last = std::max(last, whole(std::ceil(point.y * scale)));
    }
    std::vector<int> crossings;
    for (int row = std::max(first, 0); row < std::min(last, rows); ++row) {
        const float y = static_cast<float>(row) + 0.5F;
        crossings.clear();
        for (size_t i = 0; i < polygon.size(); ++i) {
            Vec2 a = polygon[i] * scale;
            Vec2 b = polygon[(i + 1) % polygon.size()] * scale;
            // Two polygons that share an edge must agree on where it crosses.
            if (a.y > b.y) std::swap(a, b);
            if (a.y <= y && y < b.y)
                crossings.push_back(whole(std::round(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y))));
        }
        std::ranges::sort(crossings);
        for (size_t i = 0; i + 1 < crossings.size(); i += 2) fill(row, crossings[i], crossings[i + 1]);
    }
}

} // namespace

Image decode_sprite_texture(const Library& library, const Sprite& sprite, TaskPool& pool) {
    Image image = decode_pixels(load_texture(library, sprite.texture), {.raw = true}, pool);
    if (!sprite.alpha_texture) return image;
    Image alpha = decode_pixels(load_texture(library, *sprite.alpha_texture), {.raw = true}, pool);
    if (alpha.width != image.width || alpha.height != image.height)
        alpha = resized(alpha, image.width, image.height, false);
    for (size_t i = 0; i < image.pixel_count(); ++i)
        image.channels[pixel_size * i + 3] = alpha.channels[pixel_size * i];
    return image;
}

Image cut_sprite(const Sprite& sprite, const Image& texture) {
    const Piece piece = take_piece(sprite, texture);
    const int left = whole(std::round(piece.corner.x));
    const int bottom = whole(std::round(piece.corner.y));
    const Vec2 size = glm::round(sprite.rect.size * sprite.texture_scale);
    Image result(std::max(whole(size.x), 1), std::max(whole(size.y), 1));
    std::ranges::fill(result.span(), 0);

    const auto copy_run = [&](int row, int from, int to) {
        from = std::max({from, left, 0});
        to = std::min({to, left + piece.image.width, result.width});
        if (from >= to || row < bottom || row >= bottom + piece.image.height) return;
        std::memcpy(result.at(from, result.height - 1 - row),
                    piece.image.at(from - left, piece.image.height - 1 - (row - bottom)), pixel_size * (to - from));
    };
    if (sprite.shape.empty())
        for (int row = 0; row < result.height; ++row) copy_run(row, 0, result.width);
    for (const std::vector<Vec2>& polygon : sprite.shape) scan(polygon, sprite.texture_scale, result.height, copy_run);
    return result;
}

} // namespace unprefab
