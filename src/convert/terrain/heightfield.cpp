#include "convert/terrain/heightfield.hpp"

#include "base/error.hpp"
#include "formats/value_math.hpp"

#include <algorithm>
#include <bit>

namespace unprefab {
namespace {

using Point = glm::ivec2;

constexpr float wanted_error = 0.05F;
constexpr float wanted_error_per_cell = 0.25F;
constexpr size_t most_vertices = 2'000'000;
constexpr int needed = UINT16_MAX;

int64_t heights_a_side(Value heightmap) {
    constexpr int64_t most_cells = 8192;
    const int64_t side = heightmap["m_Resolution"].or_else(heightmap["m_Width"]).integer();
    if (side < 3 || side > most_cells + 1 || !std::has_single_bit(static_cast<uint64_t>(side - 1)))
        fail(Code::damaged, "the terrain has {} heights a side, which is not a power of two plus one, up to {}", side,
             most_cells + 1);
    return side;
}

void transpose(Heightfield& field) {
    for (int z = 0; z <= field.cells; ++z)
        for (int x = 0; x < z; ++x) std::swap(field.samples[field.index(x, z)], field.samples[field.index(z, x)]);
}

/// The mesh is made by halving right triangles at their longest side. For each sample, this holds a bound on the
/// error of not halving there, in half units of height. It is never below that of a sample that depends on it, so
/// any threshold gives a mesh without cracks.
class SplitErrors {
public:
    explicit SplitErrors(const Heightfield& field) : field_(field), errors_(field.samples.size()) {
        mark_needed();
        for (int half = 1; half < field.cells; half *= 2) {
            measure_sides(half);
            measure_diagonals(half);
        }
    }

    int at(Point p) const { return errors_[field_.index(p.x, p.y)]; }

    /// The lowest threshold that keeps no more than `count` samples, apart from the needed ones.
    int threshold_for(size_t count) const {
        std::vector<uint32_t> histogram(needed + 1);
        for (const uint16_t error : errors_) ++histogram[error];
        int threshold = needed - 1;
        for (size_t kept = 0; threshold > 0 && (kept += histogram[threshold]) <= count;) --threshold;
        return threshold;
    }

private:
    void mark_needed() {
        const int cells = field_.cells;
        for (int i = 0; i <= cells; ++i)
            for (const Point p : {Point(i, 0), Point(i, cells), Point(0, i), Point(cells, i)})
                errors_[field_.index(p.x, p.y)] = needed;
        if (field_.solid.empty()) return;
        for (int z = 1; z < cells; ++z) {
            for (int x = 1; x < cells; ++x) {
                const bool hole = field_.is_hole(x, z);
                if (hole != field_.is_hole(x - 1, z) || hole != field_.is_hole(x, z - 1) ||
                    hole != field_.is_hole(x - 1, z - 1))
                    errors_[field_.index(x, z)] = needed;
            }
        }
    }

    void measure(Point p, Point to_end, int below) {
        const int own = std::abs(2 * field_.at(p.x, p.y) - field_.at(p.x + to_end.x, p.y + to_end.y) -
                                 field_.at(p.x - to_end.x, p.y - to_end.y));
        uint16_t& error = errors_[field_.index(p.x, p.y)];
        error = std::max<int>(error, std::min(own + below, needed));
    }

    /// The middles of the squares' sides. Those on the border are needed anyway.
    void measure_sides(int half) {
        const int q = half / 2;
        for (int z = half; z < field_.cells; z += half) {
            const bool runs_along_z = (z & half) != 0;
            for (int x = runs_along_z ? 2 * half : half; x < field_.cells; x += 2 * half) {
                const int below =
                    q == 0 ? 0
                           : std::max({at({x - q, z - q}), at({x + q, z - q}), at({x - q, z + q}), at({x + q, z + q})});
                measure({x, z}, runs_along_z ? Point(0, half) : Point(half, 0), below);
            }
        }
    }

    /// The squares' centres. Their diagonals alternate like a chessboard.
    void measure_diagonals(int half) {
        for (int z = half; z < field_.cells; z += 2 * half)
            for (int x = half; x < field_.cells; x += 2 * half)
                measure({x, z}, {half, (x ^ z) & (2 * half) ? -half : half},
                        std::max({at({x - half, z}), at({x + half, z}), at({x, z - half}), at({x, z + half})}));
    }

    const Heightfield& field_;
    std::vector<uint16_t> errors_;
};

class Triangulator {
public:
    Triangulator(const Heightfield& field, const SplitErrors& errors, int threshold)
        : field_(field), errors_(errors), threshold_(threshold), numbers_(field.samples.size()) {}

    Geometry run() {
        const int n = field_.cells;
        geometry_.submeshes.resize(1);
        add({0, 0}, {n, n}, {n, 0});
        add({n, n}, {0, 0}, {0, n});
        return std::move(geometry_);
    }

    /// The largest bound of a triangle that was left whole.
    int reached() const { return reached_; }

private:
    /// Clockwise from above, with the right angle at `c`.
    void add(Point a, Point b, Point c) {
        if (const Point sum = a + b; sum.x % 2 == 0 && sum.y % 2 == 0) {
            const Point middle = sum / 2;
            if (errors_.at(middle) > threshold_) {
                add(c, a, middle);
                add(b, c, middle);
                return;
            }
            reached_ = std::max(reached_, errors_.at(middle));
        }
        if (const Point cell = (a + b + c) / 3; field_.is_hole(cell.x, cell.y)) return;
        for (const Point corner : {a, b, c}) geometry_.submeshes[0].indices.push_back(vertex(corner));
    }

    uint32_t vertex(Point p) {
        uint32_t& number = numbers_[field_.index(p.x, p.y)];
        if (number == 0) {
            geometry_.positions.push_back(Vec3(p.x, field_.at(p.x, p.y), p.y) * field_.step());
            geometry_.normals.push_back(field_.normal(p.x, p.y));
            geometry_.uvs[0].push_back(Vec2(p) / static_cast<float>(field_.cells));
            number = geometry_.positions.size();
        }
        return number - 1;
    }

    const Heightfield& field_;
    const SplitErrors& errors_;
    int threshold_;
    int reached_ = 0;
    /// For each sample, its vertex plus one.
    std::vector<uint32_t> numbers_;
    Geometry geometry_;
};

} // namespace

bool Heightfield::is_hole(int x, int z) const {
    return !solid.empty() &&
           solid[static_cast<size_t>(std::clamp(z, 0, cells - 1)) * cells + std::clamp(x, 0, cells - 1)] == 0;
}

Vec3 Heightfield::normal(int x, int z) const {
    const Point low = glm::max(Point(x, z) - 1, 0);
    const Point high = glm::min(Point(x, z) + 1, cells);
    const Vec3 metres = step();
    const Vec2 rise(at(high.x, z) - at(low.x, z), at(x, high.y) - at(x, low.y));
    const Vec2 slope = rise * metres.y / (Vec2(high - low) * Vec2(metres.x, metres.z));
    return glm::normalize(Vec3(-slope.x, 1, -slope.y));
}

Vec3 Heightfield::point(Vec2 share) const {
    const Vec2 position = glm::clamp(share, 0.0F, 1.0F) * static_cast<float>(cells);
    const Point cell = glm::min(Point(position), cells - 1);
    const Vec2 within = position - Vec2(cell);
    const auto row = [&](int z) { return glm::mix<float>(at(cell.x, z), at(cell.x + 1, z), within.x); };
    return Vec3(position.x, glm::mix(row(cell.y), row(cell.y + 1), within.y), position.y) * step();
}

Vec3 terrain_size(Value terrain_data) {
    constexpr float smallest_cell = 1e-6F;
    constexpr float largest_scale = 1e7F;
    const Value heightmap = terrain_data["m_Heightmap"];
    const int64_t cells = heights_a_side(heightmap) - 1;
    const Vec3 scale = vec3_of(heightmap["m_Scale"]);
    if (!is_finite(scale) || std::min(scale.x, scale.z) < smallest_cell || scale.y < 0 ||
        std::max({scale.x, scale.y, scale.z}) > largest_scale)
        fail(Code::damaged, "the terrain's scale of {} x {} x {} cannot be right", scale.x, scale.y, scale.z);
    return scale * Vec3(cells, 1, cells);
}

Heightfield read_heightfield(Value terrain_data) {
    const Value heightmap = terrain_data["m_Heightmap"];
    const int64_t side = heights_a_side(heightmap);
    Heightfield field{.cells = static_cast<int>(side - 1), .samples = heightmap["m_Heights"].numbers<uint16_t>()};
    if (std::cmp_not_equal(field.samples.size(), side * side))
        fail(Code::damaged, "the terrain holds {} heights instead of {} x {}", field.samples.size(), side, side);
    for (uint16_t& sample : field.samples) sample = std::clamp<int>(static_cast<int16_t>(sample), 0, Heightfield::top);
    // The rows ran along Z until Unity 2018.3, which also brought terrain layers.
    if (terrain_data["m_SplatDatabase"]["m_Splats"]) transpose(field);
    field.size = terrain_size(terrain_data);

    std::vector<uint8_t> solid = heightmap["m_Holes"].numbers<uint8_t>();
    if (!solid.empty() && std::cmp_not_equal(solid.size(), field.cells * field.cells))
        fail(Code::damaged, "the terrain's holes cover {} cells instead of {} x {}", solid.size(), side - 1, side - 1);
    if (std::ranges::find(solid, 0) != solid.end()) field.solid = std::move(solid);
    return field;
}

TerrainMesh triangulate(const Heightfield& field) {
    const Vec3 step = field.step();
    const float half_unit = step.y / 2;
    const float tolerance = std::min(wanted_error, wanted_error_per_cell * std::min(step.x, step.z));
    const int wanted = tolerance < half_unit * (needed - 1) ? static_cast<int>(tolerance / half_unit) : needed - 1;
    const SplitErrors errors(field);
    const int threshold = std::max(wanted, errors.threshold_for(most_vertices));
    Triangulator triangulator(field, errors, threshold);
    Geometry geometry = triangulator.run();
    return {std::move(geometry), static_cast<float>(triangulator.reached()) * half_unit, threshold > wanted};
}

} // namespace unprefab
