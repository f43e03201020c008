#include "destinations/vrm/atlas.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

namespace unprefab {
namespace {

/// The shortest side of a chart, in pixels.
constexpr float least_side = 4;

/// What a corner looks like: its tint in steps too small to see, and its place in the maps.
std::array<float, 6> look_of_corner(uint32_t vertex, std::span<const Vec2> texels, std::span<const Vec4> tints) {
    const Vec4 steps = glm::round(glm::sqrt(tints[vertex]) * 255.F);
    const Vec2 texel = texels.empty() ? Vec2(0) : glm::round(texels[vertex] * 8.F);
    return {steps.r, steps.g, steps.b, steps.a, texel.x, texel.y};
}

/// With its box at the origin. One that is too thin in the maps to hold its tints becomes a right triangle.
std::array<Vec2, 3> shape_of(const Chart& chart, std::span<const Vec2> texels, float density) {
    std::array<Vec2, 3> corners{};
    for (size_t i = 0; i < corners.size() && !texels.empty(); ++i) corners[i] = texels[chart.vertices[i]] * density;
    const Vec2 lowest = glm::min(corners[0], glm::min(corners[1], corners[2]));
    for (Vec2& corner : corners) corner = glm::min(corner - lowest, float{largest_atlas});
    const Vec2 u = corners[1] - corners[0];
    const Vec2 v = corners[2] - corners[0];
    const float longest = std::max({glm::length(u), glm::length(v), glm::distance(u, v), least_side});
    if (std::abs((u.x * v.y) - (u.y * v.x)) / longest >= least_side / 2) return corners;
    return {Vec2(0), Vec2(std::ceil(std::max(glm::length(u), least_side)), 0),
            Vec2(0, std::ceil(std::max(glm::length(v), least_side)))};
}

/// In rows, the tallest first. False if they do not fit.
bool pack(Atlas& atlas) {
    std::vector<glm::ivec2> boxes;
    double area = 0;
    int widest = 0;
    for (const Chart& chart : atlas.charts) {
        const Vec2 highest = glm::max(chart.corners[0], glm::max(chart.corners[1], chart.corners[2]));
        const glm::ivec2 box = boxes.emplace_back(glm::ivec2(glm::ceil(highest)) + (2 * chart_margin));
        area += static_cast<double>(box.x) * box.y;
        widest = std::max(widest, box.x);
    }
    if (area > double{largest_atlas} * largest_atlas || widest > largest_atlas) return false;
    const int width = std::bit_ceil(static_cast<unsigned>(std::max<double>(std::sqrt(area), widest)));
    std::vector<size_t> order(boxes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](size_t chart) { return boxes[chart].y; });
    glm::ivec2 at(0);
    int bottom = 0;
    for (const size_t chart : order) {
        if (at.x + boxes[chart].x > width) at = {0, bottom};
        for (Vec2& corner : atlas.charts[chart].corners) corner += Vec2(at + chart_margin);
        at.x += boxes[chart].x;
        bottom = std::max(bottom, at.y + boxes[chart].y);
    }
    atlas.size = {width, std::bit_ceil(static_cast<unsigned>(bottom))};
    return atlas.size.y <= largest_atlas;
}

} // namespace

std::optional<Atlas> lay_out_atlas(std::span<const uint32_t> indices, std::span<const Vec2> texels,
                                   std::span<const Vec4> tints) {
    struct Use {
        size_t chart = 0;
        bool is_flat = false;
    };
    Atlas atlas;
    std::vector<Use> uses;
    std::map<std::array<std::array<float, 6>, 3>, size_t> known;
    for (size_t at = 0; at + 2 < indices.size(); at += 3) {
        const Chart chart{.vertices = {indices[at], indices[at + 1], indices[at + 2]}};
        std::array<std::array<float, 6>, 3> looks{};
        for (size_t i = 0; i < looks.size(); ++i) looks[i] = look_of_corner(chart.vertices[i], texels, tints);
        const auto [entry, is_new] = known.try_emplace(looks, atlas.charts.size());
        if (is_new) atlas.charts.push_back(chart);
        uses.push_back({entry->second, looks[0] == looks[1] && looks[0] == looks[2]});
    }

    constexpr int most_tries = 24;
    constexpr float shrinking = 0.7F;
    for (int tries = 0;; ++tries) {
        if (tries == most_tries) return std::nullopt;
        for (Chart& chart : atlas.charts) chart.corners = shape_of(chart, texels, std::pow(shrinking, tries));
        if (pack(atlas)) break;
    }
    // A flat triangle reads one point, so it stays clean at any distance and shares its vertices with its neighbours.
    for (const Use& use : uses) {
        const std::array<Vec2, 3>& corners = atlas.charts[use.chart].corners;
        for (const Vec2 corner : corners)
            atlas.uvs.push_back((use.is_flat ? (corners[0] + corners[1] + corners[2]) / 3.F : corner) /
                                Vec2(atlas.size));
    }
    return atlas;
}

} // namespace unprefab
