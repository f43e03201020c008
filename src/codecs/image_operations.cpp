#include "codecs/image_operations.hpp"

#include "base/error.hpp"
#include "base/math.hpp"
#include "codecs/image_files/samples.hpp"

#include <stb/stb_image_resize.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

namespace unprefab {
namespace {

template <class Channel>
Pixels<Channel> resize(const Pixels<Channel>& image, int width, int height, stbir_colorspace space) {
    constexpr stbir_datatype type = std::is_same_v<Channel, float> ? STBIR_TYPE_FLOAT : STBIR_TYPE_UINT8;
    constexpr int alpha_channel = 3;
    Pixels<Channel> result(width, height);
    // Calling the colour premultiplied is how stb is told not to weight it.
    if (!stbir_resize(image.channels.get(), image.width, image.height, 0, result.channels.get(), width, height, 0, type,
                      4, alpha_channel, STBIR_FLAG_ALPHA_PREMULTIPLIED, STBIR_EDGE_CLAMP, STBIR_EDGE_CLAMP,
                      STBIR_FILTER_DEFAULT, STBIR_FILTER_DEFAULT, space, nullptr))
        throw std::bad_alloc();
    return result;
}

uint8_t encode_unit(float component) {
    return to_channel<uint8_t>(component * 0.5F + 0.5F);
}

/// The next row or column, which past the edge is the opposite one or the edge itself.
int neighbour(int at, int step, int size, bool wraps) {
    return wraps ? (at + step + size) % size : std::clamp(at + step, 0, size - 1);
}

} // namespace

Image resized(const Image& image, int width, int height, bool is_srgb) {
    return resize(image, width, height, is_srgb ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR);
}

FloatImage resized(const FloatImage& image, int width, int height) {
    return resize(image, width, height, STBIR_COLORSPACE_LINEAR);
}

Image cropped(const Image& image, int left, int top, int width, int height) {
    if (left < 0 || top < 0 || width > image.width - left || height > image.height - top)
        fail(Code::damaged, "{} x {} pixels at ({}, {}) do not lie inside an image of {} x {}", width, height, left,
             top, image.width, image.height);
    Image result(width, height);
    for (int y = 0; y < height; ++y) std::copy_n(image.at(left, top + y), 4 * width, result.at(0, y));
    return result;
}

void flip_horizontally(Image& image) {
    for (int y = 0; y < image.height; ++y)
        for (int x = 0; x < image.width / 2; ++x)
            std::swap_ranges(image.at(x, y), image.at(x + 1, y), image.at(image.width - 1 - x, y));
}

void flip_vertically(Image& image) {
    std::vector<uint8_t> row(4 * static_cast<size_t>(image.width));
    for (int top = 0, bottom = image.height - 1; top < bottom; ++top, --bottom) {
        std::memcpy(row.data(), image.at(0, top), row.size());
        std::memcpy(image.at(0, top), image.at(0, bottom), row.size());
        std::memcpy(image.at(0, bottom), row.data(), row.size());
    }
}

Image turned(const Image& image, int quarter_turns) {
    const int turns = quarter_turns & 3;
    const bool transposes = turns % 2 == 1;
    Image result = transposes ? Image(image.height, image.width) : Image(image.width, image.height);
    for (int y = 0; y < result.height; ++y)
        for (int x = 0; x < result.width; ++x)
            std::memcpy(result.at(x, y), transposes ? image.at(y, x) : image.at(x, y), 4);
    if (turns == 1 || turns == 2) flip_horizontally(result);
    if (turns == 2 || turns == 3) flip_vertically(result);
    return result;
}

void rebuild_normal_map(Image& image) {
    constexpr int one_squared = 255 * 255;
    const std::span<uint8_t> channels = image.span();
    for (size_t i = 0; i < channels.size(); i += 4) {
        uint8_t* pixel = &channels[i];
        const int red = (pixel[0] * pixel[3] + 127) / 255;
        const int x = 2 * red - 255;
        const int y = 2 * pixel[1] - 255;
        const float z = std::sqrt(static_cast<float>(std::max(0, one_squared - x * x - y * y)));
        pixel[0] = static_cast<uint8_t>(red);
        pixel[2] = static_cast<uint8_t>(z * 0.5F + 128);
        pixel[3] = 255;
    }
}

Image normal_map_from_height(const Image& image, float bumpiness, bool sobel, bool wraps) {
    // Fitted to what Unity's importer made of square images of 128 to 1024 pixels, with bumpiness from 0.02 to 0.3.
    constexpr float steepness_per_pixel = 0.185F;
    constexpr float most_bumpiness = 0.99F;
    const float share = std::min(std::max(-most_bumpiness, bumpiness), most_bumpiness);
    const float steepness =
        steepness_per_pixel * static_cast<float>(image.width + image.height) / 2 * share / (1 - share);
    const auto height_at = [&](int x, int y) {
        const uint8_t* pixel = image.at(x, y);
        return static_cast<float>(pixel[0] + pixel[1] + pixel[2]) / (3 * 255);
    };
    Image result(image.width, image.height);
    for (int y = 0; y < image.height; ++y) {
        const int up = neighbour(y, -1, image.height, wraps);
        const int down = neighbour(y, 1, image.height, wraps);
        for (int x = 0; x < image.width; ++x) {
            const int left = neighbour(x, -1, image.width, wraps);
            const int right = neighbour(x, 1, image.width, wraps);
            const auto across = [&](int row) { return height_at(left, row) - height_at(right, row); };
            const auto along = [&](int column) { return height_at(column, down) - height_at(column, up); };
            const Vec2 slope =
                sobel
                    ? Vec2(across(up) + 2 * across(y) + across(down), along(left) + 2 * along(x) + along(right)) / 4.0F
                    : Vec2(across(y), along(x));
            const Vec3 normal = glm::normalize(Vec3(slope * steepness, 1));
            const std::array<uint8_t, 4> pixel{encode_unit(normal.x), encode_unit(normal.y), encode_unit(normal.z),
                                               255};
            std::ranges::copy(pixel, result.at(x, y));
        }
    }
    return result;
}

bool spread_color(Image& image) {
    const auto width = static_cast<uint32_t>(image.width);
    const auto count = static_cast<uint32_t>(image.pixel_count());
    uint8_t* const pixels = image.channels.get();
    std::vector<uint8_t> is_reached(count);
    std::vector<uint32_t> queue;
    bool has_changed = false;
    const auto spread_from = [&](uint32_t from) {
        const uint32_t x = from % width;
        for (const uint32_t to :
             {x > 0 ? from - 1 : from, x + 1 < width ? from + 1 : from, from - width, from + width}) {
            if (to >= count || std::exchange(is_reached[to], 1)) continue;
            has_changed |=
                !std::equal(pixels + 4 * size_t{from}, pixels + 4 * size_t{from} + 3, pixels + 4 * size_t{to});
            std::copy_n(pixels + 4 * size_t{from}, 3, pixels + 4 * size_t{to});
            queue.push_back(to);
        }
    };
    for (size_t i = 0; i < count; ++i) is_reached[i] = pixels[4 * i + 3] != 0;
    if (std::ranges::count(is_reached, 0) == 0) return false;
    for (uint32_t i = 0; i < count; ++i)
        if (pixels[4 * size_t{i} + 3] != 0) spread_from(i);
    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows meanwhile
    for (size_t next = 0; next < queue.size(); ++next) spread_from(queue[next]);
    return has_changed;
}

bool is_opaque(const Image& image) {
    for (int y = 0; y < image.height; ++y) {
        const uint8_t* row = image.at(0, y);
        uint8_t alpha = 255;
        for (int x = 0; x < image.width; ++x) alpha &= row[4 * x + 3];
        if (alpha != 255) return false;
    }
    return true;
}

Image to_srgb8(const FloatImage& image) {
    // Fine enough that a step of the table is a fifth of a shade where the curve is steepest.
    constexpr size_t steps = 16384;
    std::vector<uint8_t> encoded(steps + 1);
    for (size_t i = 0; i <= steps; ++i) encoded[i] = to_channel<uint8_t>(linear_to_srgb(static_cast<float>(i) / steps));
    Image result(image.width, image.height);
    for (size_t i = 0; i < image.span().size(); ++i) {
        const float value = std::min(std::max(0.0F, image.channels[i]), 1.0F);
        result.channels[i] =
            i % 4 == 3 ? to_channel<uint8_t>(value) : encoded[(static_cast<size_t>(value * 2 * steps) + 1) / 2];
    }
    return result;
}

} // namespace unprefab
