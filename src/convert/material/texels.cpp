#include "convert/material/texels.hpp"

namespace unprefab {
namespace {

/// For each coordinate of a run: the two texels around it along one axis, and the share of the second.
struct TexelPairs {
    std::array<int, TermProgram::run_length> first;
    std::array<int, TermProgram::run_length> second;
    TermProgram::Run share;
};

/// Each loop is simple enough to be vectorised.
void find_texels(TermProgram::ScaledRun coordinates, float offset, int size, TextureWrap wrap, bool is_point,
                 TexelPairs& pairs) {
    TermProgram::Run at = coordinates.values;
    for (float& x : at) x = x * coordinates.factor + offset;
    if (wrap == TextureWrap::repeat)
        for (float& x : at) x -= shading::floor_of(x);
    if (wrap == TextureWrap::mirror)
        for (float& x : at) x = std::abs(x - 2 * shading::floor_of(x / 2 + 0.5F));
    if (wrap == TextureWrap::mirror_once)
        for (float& x : at) x = std::abs(x);
    for (float& x : at) x = shading::saturated(x);
    const int before_first = wrap == TextureWrap::repeat ? size - 1 : 0;
    const int after_last = size - 1 - before_first;
    for (size_t i = 0; i < at.size(); ++i) {
        // Half a texel further on than the texels' centres, so that it is not negative.
        const float place = at[i] * static_cast<float>(size) + 0.5F;
        const int second = static_cast<int>(place);
        pairs.share[i] = place - static_cast<float>(second);
        pairs.first[i] = second > 0 ? second - 1 : before_first;
        pairs.second[i] = second < size ? second : after_last;
    }
    if (is_point)
        for (float& share : pairs.share) share = share < 0.5F ? 0 : 1;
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

void read_texels(const Image& pixels, const Sample& sample, TermProgram::ScaledRun u, TermProgram::ScaledRun v,
                 TermProgram::Run& run) {
    const Texture& texture = sample.source->texture;
    const bool is_point = texture.filter == TextureFilter::point;
    TexelPairs x;
    TexelPairs y;
    find_texels(u, sample.placement.offset.x, pixels.width, texture.wrap_u, is_point, x);
    find_texels(v, sample.placement.offset.y, pixels.height, texture.wrap_v, is_point, y);
    const ByteValues& values = values_of_bytes(sample.is_color);
    const uint8_t* bottom = pixels.at(0, pixels.height - 1) + sample.channel;
    const ptrdiff_t stride = 4 * ptrdiff_t{pixels.width};
    for (size_t i = 0; i < run.size(); ++i) {
        const auto in_row = [&](int row) {
            const uint8_t* bytes = bottom - row * stride;
            const float first = values[bytes[4 * x.first[i]]];
            return first + (values[bytes[4 * x.second[i]]] - first) * x.share[i];
        };
        const float lower = in_row(y.first[i]);
        run[i] = lower + (in_row(y.second[i]) - lower) * y.share[i];
    }
}

float texel_at(const Image& pixels, const Sample& sample, Vec2 uv) {
    TermProgram::Run ones;
    ones.fill(1);
    TermProgram::Run run;
    read_texels(pixels, sample, {ones, uv.x}, {ones, uv.y}, run);
    return run[0];
}

} // namespace unprefab
