#pragma once

#include "assets/model/surface.hpp"

namespace unprefab {

/// Calculates normals as the .meta asks, from whole polygons. Which polygons around a point are smooth with a corner
/// is decided on the surface at rest, and holds for its blend shapes too.
class NormalCalculator {
public:
    NormalCalculator(const Surface& surface, const ImportSettings& settings, bool has_blend_shapes);

    /// For each corner of the surface.
    const std::vector<Vec3>& normals() const { return normals_; }

    /// The corners whose normal changes when the points `moved` take the positions that `points` gives them, with their
    /// new normals. The work follows the number of moved points.
    std::vector<std::pair<uint32_t, Vec3>> changes(std::span<const Vec3> points, std::span<const uint32_t> moved);

private:
    std::span<const uint32_t> corners_at(uint32_t welded_point) const;
    void index_corners();
    void group_by_edges();
    /// Sets the shares of the polygon's corners, and returns its normal.
    Vec3 weigh(const Surface::Polygon& polygon, std::span<const Vec3> points);
    Vec3 normal_of(uint32_t corner, std::span<const uint32_t> around) const;

    const Surface& surface_;
    NormalWeighting weighting_;
    float least_cosine_;
    std::vector<uint32_t> point_starts_;
    std::vector<uint32_t> corners_by_point_;
    // For each corner: its polygon, that polygon's normal at rest, and its weighted share in the point's normal.
    std::vector<uint32_t> polygons_;
    std::vector<Vec3> facings_;
    std::vector<Vec3> shares_;
    /// For each corner, a number that it shares with those it is smooth with. Empty when the angle decides.
    std::vector<uint32_t> groups_;
    std::vector<Vec3> normals_;
    std::vector<bool> is_polygon_touched_;
    std::vector<bool> is_point_touched_;
};

} // namespace unprefab
