#include "assets/model/normals.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <numeric>

namespace unprefab {
namespace {

/// Each corner looks at all polygons around its point, so a larger fan is taken in slices to bound the work.
constexpr size_t largest_fan = 1024;
constexpr float cosine_tolerance = 1e-4F;

/// Calls `visit` with each corner of a point, and the corners around it.
template <class Visit>
void for_each_corner(std::span<const uint32_t> corners, const Visit& visit) {
    for (size_t start = 0; start < corners.size(); start += largest_fan) {
        const std::span<const uint32_t> around = corners.subspan(start, std::min(largest_fan, corners.size() - start));
        for (const uint32_t corner : around) visit(corner, around);
    }
}

uint32_t find_group(std::vector<uint32_t>& groups, uint32_t index) {
    while (groups[index] != index) {
        groups[index] = groups[groups[index]];
        index = groups[index];
    }
    return index;
}

} // namespace

NormalCalculator::NormalCalculator(const Surface& surface, const ImportSettings& settings, bool has_blend_shapes)
    : surface_(surface), weighting_(settings.normal_weighting),
      least_cosine_(std::cos(glm::radians(settings.smoothing_degrees)) - cosine_tolerance),
      polygons_(surface.corners.size()), facings_(surface.corners.size()), shares_(surface.corners.size()),
      normals_(surface.corners.size()), is_polygon_touched_(surface.polygons.size()),
      is_point_touched_(surface.points.size()) {
    index_corners();
    SmoothingSource source = settings.smoothing_source;
    if (settings.has_legacy_normals)
        source = has_blend_shapes ? SmoothingSource::prefer_groups : SmoothingSource::angle;
    if (surface.mesh.smooth_corner_pairs && source <= SmoothingSource::groups)
        group_by_edges();
    else if (source == SmoothingSource::none)
        least_cosine_ = -2;

    for (uint32_t index = 0; index < surface.polygons.size(); ++index) {
        const Surface::Polygon& polygon = surface.polygons[index];
        std::fill_n(&polygons_[polygon.first_corner], polygon.size, index);
        std::fill_n(&facings_[polygon.first_corner], polygon.size, weigh(polygon, surface.points));
    }
    for (uint32_t point = 0; point < surface.points.size(); ++point)
        for_each_corner(corners_at(point),
                        [&](uint32_t corner, auto around) { normals_[corner] = normal_of(corner, around); });
}

std::span<const uint32_t> NormalCalculator::corners_at(uint32_t welded_point) const {
    return {corners_by_point_.data() + point_starts_[welded_point],
            corners_by_point_.data() + point_starts_[welded_point + 1]};
}

void NormalCalculator::index_corners() {
    const auto count = static_cast<uint32_t>(surface_.corners.size());
    corners_by_point_.resize(count);
    point_starts_.assign(surface_.points.size() + 1, 0);
    for (uint32_t corner = 0; corner < count; ++corner) ++point_starts_[surface_.welded_point(corner)];
    std::partial_sum(point_starts_.begin(), point_starts_.end(), point_starts_.begin());
    for (uint32_t corner = count; corner-- > 0;)
        corners_by_point_[--point_starts_[surface_.welded_point(corner)]] = corner;
}

/// Joins the corners on either side of each smooth edge.
void NormalCalculator::group_by_edges() {
    std::vector<uint32_t> by_index(surface_.mesh.corners.size());
    std::iota(by_index.begin(), by_index.end(), 0);
    for (const auto& [corner, neighbour] : surface_.mesh.smooth_corner_pairs()) {
        const uint32_t other = find_group(by_index, neighbour);
        by_index[find_group(by_index, corner)] = other;
    }
    groups_.reserve(surface_.corners.size());
    for (const Surface::Corner& corner : surface_.corners) groups_.push_back(find_group(by_index, corner.index));
}

Vec3 NormalCalculator::weigh(const Surface::Polygon& polygon, std::span<const Vec3> points) {
    const auto at = [&](uint32_t i) {
        return points[surface_.corners[polygon.first_corner + (i == polygon.size ? 0 : i)].point];
    };
    Vec3 by_area(0);
    for (uint32_t i = 2; i < polygon.size; ++i) by_area += glm::cross(at(i - 1) - at(0), at(i) - at(0));
    if (surface_.is_mirrored) by_area = -by_area;
    const Vec3 facing = unit_or_zero(by_area);
    const bool uses_area = weighting_ == NormalWeighting::area || weighting_ == NormalWeighting::area_and_angle;
    std::fill_n(&shares_[polygon.first_corner], polygon.size, uses_area ? by_area : facing);
    if (weighting_ < NormalWeighting::angle) return facing;

    Vec3 incoming = unit_or_zero(at(0) - at(polygon.size - 1));
    for (uint32_t i = 0; i < polygon.size; ++i) {
        const Vec3 outgoing = unit_or_zero(at(i + 1) - at(i));
        // In double, since the C libraries of the platforms differ in the last bit of a float.
        const double cosine = std::clamp(-glm::dot(incoming, outgoing), -1.0F, 1.0F);
        shares_[polygon.first_corner + i] *= static_cast<float>(std::acos(cosine));
        incoming = outgoing;
    }
    return facing;
}

Vec3 NormalCalculator::normal_of(uint32_t corner, std::span<const uint32_t> around) const {
    Vec3 sum(0);
    for (const uint32_t other : around) {
        const bool is_smooth = groups_.empty() ? glm::dot(facings_[corner], facings_[other]) >= least_cosine_
                                               : groups_[corner] == groups_[other];
        if (is_smooth) sum += shares_[other];
    }
    const Vec3 normal = unit_or_zero(sum);
    return normal == Vec3(0) ? facings_[corner] : normal;
}

std::vector<std::pair<uint32_t, Vec3>> NormalCalculator::changes(std::span<const Vec3> points,
                                                                 std::span<const uint32_t> moved) {
    std::vector<std::pair<uint32_t, Vec3>> shares_at_rest;
    std::vector<uint32_t> touched;
    for (const uint32_t point : moved) {
        for (const uint32_t use : corners_at(surface_.welded[point])) {
            if (is_polygon_touched_[polygons_[use]]) continue;
            is_polygon_touched_[polygons_[use]] = true;
            const Surface::Polygon& polygon = surface_.polygons[polygons_[use]];
            for (uint32_t corner = polygon.first_corner; corner < polygon.first_corner + polygon.size; ++corner) {
                shares_at_rest.emplace_back(corner, shares_[corner]);
                const uint32_t neighbour = surface_.welded_point(corner);
                if (!is_point_touched_[neighbour]) touched.push_back(neighbour);
                is_point_touched_[neighbour] = true;
            }
            weigh(polygon, points);
        }
    }

    std::vector<std::pair<uint32_t, Vec3>> result;
    for (const uint32_t point : touched) {
        is_point_touched_[point] = false;
        for_each_corner(corners_at(point),
                        [&](uint32_t corner, auto around) { result.emplace_back(corner, normal_of(corner, around)); });
    }
    for (const auto& [corner, share] : shares_at_rest) {
        is_polygon_touched_[polygons_[corner]] = false;
        shares_[corner] = share;
    }
    return result;
}

} // namespace unprefab
