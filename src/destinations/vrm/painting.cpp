#include "destinations/vrm/painting.hpp"

#include "codecs/image_file.hpp"
#include "codecs/png_encoder.hpp"
#include "convert/context.hpp"

#include <algorithm>

namespace unprefab {
namespace {

Image white_pixel() {
    Image image(1, 1);
    std::ranges::fill(image.span(), UINT8_MAX);
    return image;
}

int wrapped(int at, int size, Wrap wrap) {
    if (wrap == Wrap::clamp) return std::clamp(at, 0, size - 1);
    const int period = wrap == Wrap::mirror ? 2 * size : size;
    at = ((at % period) + period) % period;
    return at < size ? at : period - 1 - at;
}

float cross_of(Vec2 a, Vec2 b) {
    return (a.x * b.y) - (a.y * b.x);
}

template <class Value>
Value mixed(std::span<const Value> values, const Chart& chart, Vec3 shares) {
    return (values[chart.vertices[0]] * shares.x) + (values[chart.vertices[1]] * shares.y) +
           (values[chart.vertices[2]] * shares.z);
}

/// Calls `visit` for each pixel in the chart or its margin, with each corner's share and the distance from the chart.
template <class Visit>
void for_each_pixel(const Chart& chart, glm::ivec2 size, Visit visit) {
    const auto& [a, b, c] = chart.corners;
    const float area = cross_of(b - a, c - a);
    if (!std::isnormal(area)) return;
    const Vec3 heights = std::abs(area) / Vec3(glm::distance(b, c), glm::distance(c, a), glm::distance(a, b));
    const glm::ivec2 first = glm::max(glm::ivec2(glm::min(a, glm::min(b, c))) - chart_margin, 0);
    const glm::ivec2 end = glm::min(glm::ivec2(glm::ceil(glm::max(a, glm::max(b, c)))) + chart_margin, size);
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            const Vec2 at(x + 0.5F, y + 0.5F);
            const Vec3 shares =
                Vec3(cross_of(b - at, c - at), cross_of(c - at, a - at), cross_of(a - at, b - at)) / area;
            const Vec3 outside = -shares * heights;
            const float distance = std::max({outside.x, outside.y, outside.z, 0.F});
            if (distance <= chart_margin) visit(x, y, shares, distance);
        }
    }
}

} // namespace

MapSampler::MapSampler(const TextureUse& map, bool is_srgb)
    : use_(map), image_(map ? decode_image(map.image->embedded, map.image->path) : white_pixel()), is_srgb_(is_srgb) {}

MapSampler::MapSampler(Image image, bool is_srgb)
    : use_{.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp}, image_(std::move(image)), is_srgb_(is_srgb) {}

Vec4 MapSampler::texel(glm::ivec2 at) const {
    static const std::array<float, 256> linear = [] {
        std::array<float, 256> values{};
        for (size_t i = 0; i < values.size(); ++i) values[i] = srgb_to_linear(i / 255.F);
        return values;
    }();
    const uint8_t* pixel =
        image_.at(wrapped(at.x, image_.width, use_.wrap_u), wrapped(at.y, image_.height, use_.wrap_v));
    if (is_srgb_) return {linear[pixel[0]], linear[pixel[1]], linear[pixel[2]], pixel[3] / 255.F};
    return Vec4(pixel[0], pixel[1], pixel[2], pixel[3]) / 255.F;
}

Vec4 MapSampler::operator()(Vec2 uv) const {
    constexpr float farthest = 1e9F;
    Vec2 at = ((uv * use_.scale) + use_.offset) * size();
    if (!(glm::length(at) < farthest)) at = Vec2(0);
    if (use_.filter == Filter::point || image_.pixel_count() == 1) return texel(glm::floor(at));
    const glm::ivec2 corner = glm::floor(at - 0.5F);
    const Vec2 share = at - 0.5F - Vec2(corner);
    return glm::mix(glm::mix(texel(corner), texel(corner + glm::ivec2(1, 0)), share.x),
                    glm::mix(texel(corner + glm::ivec2(0, 1)), texel(corner + 1), share.x), share.y);
}

Image paint_charts(glm::ivec2 size, std::span<const Chart> charts, const MapSampler& map, std::span<const Vec2> uvs,
                   std::span<const Vec4> tints, bool is_srgb) {
    Image image(size.x, size.y);
    std::ranges::fill(image.span(), 0);
    // One chart's margin must not cover another chart.
    std::vector<float> distances(image.pixel_count(), INFINITY);
    for (const Chart& chart : charts) {
        for_each_pixel(chart, size, [&](int x, int y, Vec3 shares, float distance) {
            float& nearest = distances[(static_cast<size_t>(y) * size.x) + x];
            if (distance >= nearest) return;
            nearest = distance;
            Vec4 color = map(uvs.empty() ? Vec2(0, 1) : mixed(uvs, chart, shares));
            // Going on past the edge keeps the filtered colour right at the edge; a sliver's would run wild.
            const Vec3 held = glm::max(shares, -0.5F);
            if (!tints.empty()) color *= glm::clamp(mixed(tints, chart, held / (held.x + held.y + held.z)), 0.F, 1.F);
            for (int i = 0; i < 4; ++i)
                image.at(x, y)[i] = std::lround(255 * (is_srgb && i < 3 ? linear_to_srgb(color[i]) : color[i]));
        });
    }
    // Smaller mip levels reach past the margins, so the gaps take the colour to their left.
    for (size_t pixel = 1; pixel < distances.size(); ++pixel)
        if (std::isinf(distances[pixel])) std::copy_n(&image.channels[4 * (pixel - 1)], 4, &image.channels[4 * pixel]);
    return image;
}

std::shared_ptr<const Attachment> attach_painted(Context& context, std::string_view name, const Image& image) {
    return context.attach_image(name, ".png", encode_png(image, context.pool));
}

} // namespace unprefab
