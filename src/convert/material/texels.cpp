#include "convert/material/texels.hpp"

namespace unprefab {
namespace {

/// The two texels around a coordinate along one axis, and the share of the second.
struct TexelPair {
    int first;
    int second;
    float share;
};

TexelPair texels_around(float coordinate, int size, TextureWrap wrap, bool is_point) {
    const bool repeats = wrap == TextureWrap::repeat;
    if (repeats) coordinate -= shading::floor_of(coordinate);
    if (wrap == TextureWrap::mirror) coordinate = std::abs(coordinate - 2 * shading::floor_of(coordinate / 2 + 0.5F));
    if (wrap == TextureWrap::mirror_once) coordinate = std::abs(coordinate);
    // Half a texel further on than the texels' centres, so that it is not negative.
    const float place = shading::saturated(coordinate) * static_cast<float>(size) + 0.5F;
    const int second = static_cast<int>(place);
    const float share = place - static_cast<float>(second);
    return {second > 0 ? second - 1
            : repeats  ? size - 1
                       : 0,
            second < size ? second
            : repeats     ? 0
                          : size - 1,
            is_point ? (share < 0.5F ? 0.0F : 1.0F) : share};
}

} // namespace

const ByteValues& values_of_bytes(bool is_color) {
    static const std::array<ByteValues, 2> tables = [] {
        std::array<ByteValues, 2> values{};
        for (size_t i = 0; i < values[0].size(); ++i) {
            values[0][i] = static_cast<float>(i) / UINT8_MAX;
            values[1][i] = srgb_to_linear(values[0][i]);
        }
        return values;
    }();
    return tables[is_color];
}

float texel_at(const Image& pixels, const Sample& sample, Vec2 uv) {
    const Texture& texture = sample.source->texture;
    const bool is_point = texture.filter == TextureFilter::point;
    const TexelPair x = texels_around(uv.x, pixels.width, texture.wrap_u, is_point);
    const TexelPair y = texels_around(uv.y, pixels.height, texture.wrap_v, is_point);
    const ByteValues& values = values_of_bytes(sample.is_color);
    const auto in_row = [&](int row) {
        const uint8_t* bytes = pixels.at(0, pixels.height - 1 - row) + sample.channel;
        const float first = values[bytes[4 * x.first]];
        return first + (values[bytes[4 * x.second]] - first) * x.share;
    };
    const float lower = in_row(y.first);
    return lower + (in_row(y.second) - lower) * y.share;
}

} // namespace unprefab
