#pragma once

#include "assets/model/model_hierarchy.hpp"

namespace unprefab {

/// The triangles of one Mesh in Unity's space, before its points are split into vertices.
struct Surface {
    Surface(const ImportedMesh& file_mesh, const MeshSource& source, const glm::dmat4& geometry_to_mesh, bool weld);

    /// A polygon's corner.
    struct Corner {
        uint32_t index; ///< into the file's attributes
        uint32_t point; ///< into `points`, before welding
    };
    /// A triangle or a quad: larger faces are cut up first.
    struct Polygon {
        uint32_t first_corner;
        uint32_t size;
        uint32_t face; ///< in the file
    };
    struct Triangle {
        std::array<uint32_t, 3> corners; ///< clockwise
        uint32_t face;
    };

    const ImportedMesh& mesh;
    /// For offsets and tangents, and for normals; both leave a length to be normalised.
    Mat3 to_mesh;
    Mat3 normal_to_mesh;
    bool is_mirrored;
    std::vector<Vec3> points;
    /// For each point, the first that has the same position, or itself when welding is off.
    std::vector<uint32_t> welded;
    std::vector<Corner> corners;
    std::vector<Polygon> polygons;
    /// A triangle with two corners on one point is left out.
    std::vector<Triangle> triangles;

    uint32_t welded_point(uint32_t corner) const { return welded[corners[corner].point]; }

    /// Between indices in `points` and the file's vertices. A vertex that is not among the points gives no_index.
    uint32_t file_vertex_of(uint32_t point) const { return subset_.empty() ? point : subset_[point]; }
    uint32_t point_of(uint32_t file_vertex) const;

private:
    void add_points(std::span<const uint32_t> faces, const glm::dmat4& geometry_to_mesh);
    void weld_points();
    void add_face(uint32_t face, std::vector<uint32_t>& scratch);
    void add_polygon(std::span<const uint32_t> indices, uint32_t face);
    void add_triangle(uint32_t a, uint32_t b, uint32_t c, uint32_t face);

    /// The file's vertices that the faces use, ascending; empty for a whole geometry.
    std::vector<uint32_t> subset_;
};

/// The vector at length 1, or zero if it has no direction.
inline Vec3 unit_or_zero(Vec3 vector) {
    const float squared = glm::dot(vector, vector);
    return std::isnormal(squared) ? vector / std::sqrt(squared) : Vec3(0);
}

} // namespace unprefab
