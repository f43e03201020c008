#pragma once

#include "codecs/image.hpp"
#include "scene/material.hpp"

#include <array>

namespace unprefab {

class Context;

/// A triangle, and where it lies in an image that is being painted.
struct Chart {
    /// In pixels.
    std::array<Vec2, 3> corners{};
    std::array<uint32_t, 3> vertices{};
};

/// A map as a renderer samples it. An empty slot is white.
class MapSampler {
public:
    /// Throws Error. The map must be embedded.
    MapSampler(const TextureUse& map, bool is_srgb);
    MapSampler(Image image, bool is_srgb);

    Vec2 size() const { return {image_.width, image_.height}; }
    const Image& image() const { return image_; }
    /// Linear, at a mesh's UV.
    Vec4 operator()(Vec2 uv) const;

private:
    Vec4 texel(glm::ivec2 at) const;

    TextureUse use_;
    Image image_;
    bool is_srgb_;
};

/// Paints each chart, and a margin around it, with the map at its vertices' UVs times their tints. Either list may be
/// empty: then the UVs are Unity's origin, and the tint is white.
Image paint_charts(glm::ivec2 size, std::span<const Chart> charts, const MapSampler& map, std::span<const Vec2> uvs,
                   std::span<const Vec4> tints, bool is_srgb);

/// How far past a chart's edges `paint_charts` goes, in pixels.
constexpr int chart_margin = 2;

/// As an embedded PNG.
std::shared_ptr<const Attachment> attach_painted(Context& context, std::string_view name, const Image& image);

} // namespace unprefab
