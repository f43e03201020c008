#include "assets/model/blend_shapes.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// A smaller change of a normal is rounding.
constexpr float least_normal_change = 1e-5F;

/// Gathers one target after another, in time that follows the size of each and not that of the mesh.
class MorphBuilder {
public:
    MorphBuilder(const Surface& surface, const VertexOrigins& origins)
        : surface_(surface), origins_(origins), points_(surface.points), changes_(origins.corners.size()) {}

    void move_points(const ImportedBlendShape::Frame& frame, bool imports_normals) {
        for (size_t i = 0; i < frame.positions.size(); ++i) {
            const uint32_t point = surface_.point_of(frame.positions[i]);
            if (point == no_index) continue;
            const Vec3 offset = surface_.to_mesh * Vec3(frame.offsets[i]);
            const bool turns = imports_normals && i < frame.normal_offsets.size();
            const Vec3 turn = turns ? surface_.normal_to_mesh * Vec3(frame.normal_offsets[i]) : Vec3(0);
            if (offset == Vec3(0) && turn == Vec3(0)) continue;
            moved_.push_back(point);
            points_[point] = surface_.points[point] + offset;
            for (uint32_t vertex = origins_.last[point]; vertex != no_index; vertex = origins_.previous[vertex])
                change_of(vertex) = {offset, turn, true};
        }
    }

    /// A shape leads from the mesh's normals, even imported ones, to calculated ones; a legacy one only adds the turn.
    void calculate_normals(NormalCalculator& calculator, std::span<const Vec3> mesh_normals, bool is_legacy) {
        for (const auto& [corner, normal] : calculator.changes(points_, moved_)) {
            const uint32_t vertex = origins_.vertex_of_corner[corner];
            if (vertex == no_index || origins_.corners[vertex] != corner) continue;
            const Vec3 turn = normal - (is_legacy ? calculator.normals()[corner] : mesh_normals[vertex]);
            if (glm::length(turn) > least_normal_change) change_of(vertex).normal = turn;
        }
    }

    MorphTarget take(std::string_view name, bool has_normals) {
        std::ranges::sort(changed_);
        MorphTarget target{.name = std::string(name), .vertices = std::exchange(changed_, {})};
        for (const uint32_t vertex : target.vertices) {
            target.positions.push_back(changes_[vertex].position);
            if (has_normals) target.normals.push_back(changes_[vertex].normal);
            changes_[vertex] = {};
        }
        for (const uint32_t point : std::exchange(moved_, {})) points_[point] = surface_.points[point];
        return target;
    }

private:
    struct Change {
        Vec3 position{0};
        Vec3 normal{0};
        bool is_listed = false;
    };

    Change& change_of(uint32_t vertex) {
        if (!std::exchange(changes_[vertex].is_listed, true)) changed_.push_back(vertex);
        return changes_[vertex];
    }

    const Surface& surface_;
    const VertexOrigins& origins_;
    std::vector<Vec3> points_;
    std::vector<uint32_t> moved_;
    std::vector<Change> changes_;
    std::vector<uint32_t> changed_;
};

} // namespace

void add_blend_shapes(const Surface& surface, const VertexOrigins& origins, const ImportSettings& settings,
                      std::optional<NormalCalculator>& calculator, MeshData& data) {
    const NormalMode normals = settings.normals == NormalMode::none ? NormalMode::none : settings.blend_shape_normals;
    MorphBuilder builder(surface, origins);
    const auto target_of = [&](const ImportedBlendShape::Frame& frame, std::string_view name) {
        builder.move_points(frame, normals == NormalMode::import);
        if (normals == NormalMode::calculate)
            builder.calculate_normals(*calculator, data.geometry.normals, settings.has_legacy_normals);
        return builder.take(name, normals != NormalMode::none);
    };
    for (const ImportedBlendShape& shape : surface.mesh.blend_shapes) {
        const ImportedBlendShape::Frame& last = shape.frames.back();
        MorphTarget& target = data.geometry.morph_targets.emplace_back(target_of(last, shape.name));
        for (const ImportedBlendShape::Frame& frame : std::span(shape.frames).first(shape.frames.size() - 1))
            target.in_betweens.emplace_back(target_of(frame, {})).weight =
                static_cast<float>(frame.full_weight / last.full_weight);
        data.morph_full_weights.push_back(last.full_weight * percent);
    }
}

} // namespace unprefab
