#pragma once

#include "destinations/vrm/painting.hpp"

#include <optional>

namespace unprefab {

/// New UVs for the triangles of a primitive, in which no two overlap unless they look alike.
struct Atlas {
    glm::ivec2 size{0};
    std::vector<Chart> charts;
    /// One for each index of the primitive.
    std::vector<Vec2> uvs;
};

/// `texels` says where each vertex lies in the largest of the maps, in pixels; it is empty if there is no map. A chart
/// keeps that shape, and that size as far as the atlas has room. Nothing if even the smallest charts do not fit.
std::optional<Atlas> lay_out_atlas(std::span<const uint32_t> indices, std::span<const Vec2> texels,
                                   std::span<const Vec4> tints);

/// The side of an atlas is at most this.
constexpr int largest_atlas = 4096;

} // namespace unprefab
