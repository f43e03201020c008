#include "assets/model/vertices.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// How many of a point's vertices a corner is compared with, so that a huge fan costs no quadratic time.
constexpr int longest_search = 64;
/// Exporters write one normal with different last digits for each face around it.
constexpr float normal_tolerance = 1e-4F;

/// All that a corner adds to its point.
struct Attributes {
    Vec3 normal{0};
    Vec4 tangent{0};
    Vec4 color{0};
    std::array<Vec2, Geometry::uv_sets> uvs{};
};

class VertexSplitter {
public:
    VertexSplitter(const Surface& surface, const ImportSettings& settings, std::span<const Vec3> calculated_normals,
                   bool is_deformed, Geometry& geometry)
        : surface_(surface), mesh_(surface.mesh), calculated_normals_(calculated_normals), geometry_(geometry),
          is_deformed_(is_deformed), has_normals_(settings.normals != NormalMode::none),
          has_tangents_(has_normals_ && settings.import_tangents && mesh_.tangents),
          has_colors_(static_cast<bool>(mesh_.colors)) {
        for (const CornerAttribute<glm::dvec2>& set : mesh_.uv_sets)
            if (uv_sets_.size() < Geometry::uv_sets) uv_sets_.push_back(set);
        if (settings.swap_uvs && uv_sets_.size() > 1) std::swap(uv_sets_[0], uv_sets_[1]);
        origins_.last.assign(surface.points.size(), no_index);
        origins_.vertex_of_corner.assign(surface.corners.size(), no_index);
    }

    uint32_t vertex_of(uint32_t corner) {
        uint32_t& known = origins_.vertex_of_corner[corner];
        if (known != no_index) return known;
        read(corner);
        const uint32_t point = is_deformed_ ? surface_.corners[corner].point : surface_.welded_point(corner);
        uint32_t vertex = origins_.last[point];
        for (int tries = 0; vertex != no_index && tries < longest_search; ++tries, vertex = origins_.previous[vertex])
            if (matches(vertex)) return known = vertex;
        return known = add(corner, point);
    }

    VertexOrigins take_origins() { return std::move(origins_); }

private:
    void read(uint32_t corner) {
        const uint32_t index = surface_.corners[corner].index;
        if (!calculated_normals_.empty())
            next_.normal = calculated_normals_[corner];
        else if (has_normals_)
            next_.normal = unit_or_zero(surface_.normal_to_mesh * Vec3(mesh_.normals[index]));
        if (has_tangents_) next_.tangent = tangent_at(index);
        if (has_colors_) next_.color = glm::clamp(Vec4(mesh_.colors[index]), 0.0F, 1.0F);
        for (size_t set = 0; set < uv_sets_.size(); ++set) next_.uvs[set] = Vec2(uv_sets_[set][index]);
    }

    Vec4 tangent_at(uint32_t index) const {
        const auto direction = [&](const CornerAttribute<glm::dvec3>& attribute) {
            return unit_or_zero(surface_.to_mesh * Vec3(attribute[index]));
        };
        const Vec3 tangent = direction(mesh_.tangents);
        const bool is_flipped = mesh_.bitangents
                                    ? glm::dot(glm::cross(next_.normal, tangent), direction(mesh_.bitangents)) < 0
                                    : surface_.is_mirrored;
        return {tangent, is_flipped ? -1 : 1};
    }

    bool matches(uint32_t vertex) const {
        for (size_t set = 0; set < uv_sets_.size(); ++set)
            if (geometry_.uvs[set][vertex] != next_.uvs[set]) return false;
        if (has_normals_) {
            const Vec3 difference = geometry_.normals[vertex] - next_.normal;
            if (glm::dot(difference, difference) > normal_tolerance * normal_tolerance) return false;
        }
        return (!has_tangents_ || geometry_.tangents[vertex] == next_.tangent) &&
               (!has_colors_ || geometry_.colors[vertex] == next_.color);
    }

    uint32_t add(uint32_t corner, uint32_t point) {
        origins_.corners.push_back(corner);
        origins_.previous.push_back(origins_.last[point]);
        origins_.last[point] = geometry_.positions.size();
        geometry_.positions.push_back(surface_.points[point]);
        if (has_normals_) geometry_.normals.push_back(next_.normal);
        if (has_tangents_) geometry_.tangents.push_back(next_.tangent);
        if (has_colors_) geometry_.colors.push_back(next_.color);
        for (size_t set = 0; set < uv_sets_.size(); ++set) geometry_.uvs[set].push_back(next_.uvs[set]);
        return origins_.last[point];
    }

    const Surface& surface_;
    const ImportedMesh& mesh_;
    std::span<const Vec3> calculated_normals_;
    Geometry& geometry_;
    bool is_deformed_;
    bool has_normals_;
    bool has_tangents_;
    bool has_colors_;
    std::vector<CornerAttribute<glm::dvec2>> uv_sets_;
    Attributes next_;
    VertexOrigins origins_;
};

} // namespace

VertexOrigins add_vertices(const Surface& surface, const MeshSource& source, const ImportSettings& settings,
                           std::span<const Vec3> calculated_normals, Geometry& geometry) {
    const std::vector<uint32_t>& slots = source.material_slots;
    std::vector<uint32_t> submesh_of_slot(std::ranges::max(slots) + size_t{1});
    for (uint32_t submesh = 0; submesh < slots.size(); ++submesh) submesh_of_slot[slots[submesh]] = submesh;
    geometry.submeshes.resize(slots.size());
    if (slots.size() == 1) geometry.submeshes[0].indices.reserve(surface.triangles.size() * 3);

    VertexSplitter splitter(surface, settings, calculated_normals, source.is_deformed(), geometry);
    for (const Surface::Triangle& triangle : surface.triangles) {
        Submesh& submesh = geometry.submeshes[submesh_of_slot[surface.mesh.material_slot(triangle.face)]];
        for (const uint32_t corner : triangle.corners) submesh.indices.push_back(splitter.vertex_of(corner));
    }
    return splitter.take_origins();
}

} // namespace unprefab
