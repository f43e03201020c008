#include "convert/terrain/paint.hpp"

#include <array>

namespace unprefab {
namespace {

/// The two pixels that a position lies between.
struct Tap {
    int first = 0;
    int second = 0;
    float share = 0;
};

Tap repeating_tap(double coordinate, int size) {
    const double position = (coordinate - std::floor(coordinate)) * size - 0.5;
    const int first = static_cast<int>(std::floor(position));
    return {(first + size) % size, (first + 1) % size, static_cast<float>(position - first)};
}

/// The outermost weights lie on the terrain's edge.
Tap weight_tap(double coordinate, int size) {
    const double position = coordinate * (size - 1);
    const int first = static_cast<int>(position);
    return {first, std::min(first + 1, size - 1), static_cast<float>(position - first)};
}

class Painter {
public:
    Painter(std::span<const Paint> paints, int side) : paints_(paints), side_(side) {
        for (size_t i = 0; i < to_linear_.size(); ++i) to_linear_[i] = srgb_to_linear(static_cast<float>(i) / 255);
        for (size_t i = 0; i < to_srgb_.size(); ++i)
            to_srgb_[i] = std::lround(255 * linear_to_srgb(static_cast<float>(i) / steps));
        for (const Paint& paint : paints) {
            std::vector<Column>& columns = columns_.emplace_back();
            for (int x = 0; x < side; ++x)
                columns.push_back(
                    {weight_tap(centre(x), paint.weights->width),
                     repeating_tap(centre(x) * paint.scale.x + paint.offset.x, std::max(paint.colors.width, 1))});
        }
    }

    void paint_row(int y, uint8_t* to) const {
        std::vector<Vec4> sums(side_, Vec4(0));
        for (size_t layer = 0; layer < paints_.size(); ++layer) add_layer(layer, y, sums);
        for (const Vec4& sum : sums) {
            const float scale = sum.a > 0 ? steps / sum.a : 0;
            for (int c = 0; c < 3; ++c)
                *to++ = to_srgb_[static_cast<int>(std::min<float>(sum[c] * scale + 0.5F, steps))];
            *to++ = UINT8_MAX;
        }
    }

private:
    static constexpr int steps = 4095;

    struct Column {
        Tap weight;
        Tap color;
    };

    double centre(int pixel) const { return (pixel + 0.5) / side_; }

    Vec3 linear(const uint8_t* pixel) const {
        return {to_linear_[pixel[0]], to_linear_[pixel[1]], to_linear_[pixel[2]]};
    }

    std::vector<Vec3> color_row(const Paint& paint, int y) const {
        const Image& colors = paint.colors;
        if (colors.width == 0) return {paint.tint};
        const Tap row = repeating_tap(-((1 - centre(y)) * paint.scale.y + paint.offset.y), colors.height);
        std::vector<Vec3> result(colors.width);
        for (int x = 0; x < colors.width; ++x)
            result[x] =
                paint.tint * glm::mix(linear(colors.at(x, row.first)), linear(colors.at(x, row.second)), row.share);
        return result;
    }

    void add_layer(size_t layer, int y, std::span<Vec4> sums) const {
        const Paint& paint = paints_[layer];
        const Tap row = weight_tap(centre(y), paint.weights->height);
        std::vector<float> weights(paint.weights->width);
        for (int x = 0; x < paint.weights->width; ++x)
            weights[x] = glm::mix<float>(paint.weights->at(x, row.first)[paint.channel],
                                         paint.weights->at(x, row.second)[paint.channel], row.share);
        const std::vector<Vec3> colors = color_row(paint, y);
        for (int x = 0; x < side_; ++x) {
            const auto& [across, color] = columns_[layer][x];
            const float weight = glm::mix(weights[across.first], weights[across.second], across.share);
            if (weight > 0)
                sums[x] += weight * Vec4(glm::mix(colors[color.first], colors[color.second], color.share), 1);
        }
    }

    std::span<const Paint> paints_;
    int side_;
    std::vector<std::vector<Column>> columns_;
    std::array<float, 256> to_linear_{};
    std::array<uint8_t, steps + 1> to_srgb_{};
};

} // namespace

Image paint_layers(std::span<const Paint> paints, int side, TaskPool& pool) {
    constexpr int strip_rows = 64;
    const Painter painter(paints, side);
    Image image(side, side);
    pool.for_each((side + strip_rows - 1) / strip_rows, [&](size_t strip) {
        const int first = static_cast<int>(strip) * strip_rows;
        for (int y = first; y < std::min(first + strip_rows, side); ++y) painter.paint_row(y, image.at(0, y));
    });
    return image;
}

} // namespace unprefab
