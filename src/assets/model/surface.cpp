#include "assets/model/surface.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace unprefab {
namespace {

uint64_t hash_of(Vec3 point) {
    constexpr uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis)
        hash = (std::rotl(hash, 29) ^ std::bit_cast<uint32_t>(point[axis])) * golden_ratio;
    return hash >> 32;
}

} // namespace

Surface::Surface(const ImportedMesh& file_mesh, const MeshSource& source, const glm::dmat4& geometry_to_mesh, bool weld)
    : mesh(file_mesh), to_mesh(glm::dmat3(geometry_to_mesh)) {
    const glm::dmat3 linear(geometry_to_mesh);
    const double determinant = glm::determinant(linear);
    is_mirrored = determinant < 0;
    normal_to_mesh =
        determinant != 0 ? Mat3(glm::transpose(glm::inverse(linear)) * std::cbrt(std::abs(determinant))) : Mat3(1);

    add_points(source.faces, geometry_to_mesh);
    welded.resize(points.size());
    std::iota(welded.begin(), welded.end(), 0);
    if (weld) weld_points();

    std::vector<uint32_t> scratch;
    for (const uint32_t face : source.faces) add_face(face, scratch);
    if (!source.faces.empty()) return;
    corners.reserve(mesh.corners.size());
    polygons.reserve(mesh.faces.size());
    // A face has two triangles fewer than corners.
    triangles.reserve(mesh.corners.size() - std::min(mesh.corners.size(), 2 * mesh.faces.size()));
    for (uint32_t face = 0; face < mesh.faces.size(); ++face) add_face(face, scratch);
}

void Surface::add_points(std::span<const uint32_t> faces, const glm::dmat4& geometry_to_mesh) {
    for (const uint32_t face : faces) {
        const auto used = mesh.corners.subspan(mesh.faces[face].first_corner, mesh.faces[face].size);
        subset_.insert(subset_.end(), used.begin(), used.end());
    }
    std::ranges::sort(subset_);
    subset_.erase(std::unique(subset_.begin(), subset_.end()), subset_.end());
    points.resize(faces.empty() ? mesh.positions.size() : subset_.size());
    // Adding zero makes -0 into 0, so that equal points have equal bits.
    for (size_t i = 0; i < points.size(); ++i)
        points[i] = Vec3(geometry_to_mesh * glm::dvec4(mesh.positions[file_vertex_of(i)], 1)) + 0.0F;
}

uint32_t Surface::point_of(uint32_t file_vertex) const {
    if (subset_.empty()) return file_vertex < points.size() ? file_vertex : no_index;
    const auto found = std::ranges::lower_bound(subset_, file_vertex);
    return found != subset_.end() && *found == file_vertex ? found - subset_.begin() : no_index;
}

void Surface::weld_points() {
    std::vector<uint32_t> table(std::bit_ceil(points.size() * 2 + 1), no_index);
    const size_t mask = table.size() - 1;
    for (uint32_t point = 0; point < points.size(); ++point) {
        if (std::isnan(points[point].x + points[point].y + points[point].z)) continue;
        size_t slot = hash_of(points[point]) & mask;
        while (table[slot] != no_index && points[table[slot]] != points[point]) slot = (slot + 1) & mask;
        if (table[slot] == no_index) table[slot] = point;
        welded[point] = table[slot];
    }
}

void Surface::add_face(uint32_t face, std::vector<uint32_t>& scratch) {
    const ImportedMesh::Face polygon = mesh.faces[face];
    const uint32_t first = polygon.first_corner;
    if (polygon.size > 4) {
        mesh.triangulate(polygon, scratch);
        for (size_t i = 0; i < scratch.size(); i += 3) add_polygon(std::span(scratch).subspan(i, 3), face);
    } else if (polygon.size >= 3) {
        const std::array indices{first, first + 1, first + 2, first + 3};
        add_polygon(std::span(indices).first(polygon.size), face);
    }
}

void Surface::add_polygon(std::span<const uint32_t> indices, uint32_t face) {
    const auto first = static_cast<uint32_t>(corners.size());
    polygons.push_back({first, static_cast<uint32_t>(indices.size()), face});
    for (const uint32_t index : indices) corners.push_back({index, point_of(mesh.corners[index])});
    if (indices.size() == 3) {
        add_triangle(first, first + 1, first + 2, face);
        return;
    }
    // A quad is cut from its first corner, unless that would fold it.
    const auto edge = [&](uint32_t to) { return points[corners[first + to].point] - points[corners[first].point]; };
    const uint32_t turn = glm::dot(glm::cross(edge(1), edge(2)), glm::cross(edge(2), edge(3))) < 0 ? 1 : 0;
    add_triangle(first + turn, first + turn + 1, first + turn + 2, face);
    add_triangle(first + turn, first + turn + 2, first + (turn + 3) % 4, face);
}

void Surface::add_triangle(uint32_t a, uint32_t b, uint32_t c, uint32_t face) {
    if (welded_point(a) == welded_point(b) || welded_point(b) == welded_point(c) || welded_point(a) == welded_point(c))
        return;
    triangles.push_back({{a, is_mirrored ? c : b, is_mirrored ? b : c}, face});
}

} // namespace unprefab
