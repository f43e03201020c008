#pragma once

#include "base/geometry.hpp"
#include "convert/material/term.hpp"
#include "scene/mirror.hpp"

namespace unprefab {

/// The triangles that one material draws, at one place in the world, with their attributes as Unity's shader gets them.
class MeshSurface {
public:
    /// The point of the surface that a pixel of its UV space shows.
    struct Point {
        /// Of its triangle, among the submesh's indices.
        uint32_t first_corner = UINT32_MAX;
        /// Of the second and third corner.
        Vec2 weights{0};
    };

    /// The geometry, which must outlive it, and the matrix are in the scene's space.
    MeshSurface(const Geometry& geometry, uint32_t submesh, const Mat4& world, Mirror mirror);

    size_t vertex_count() const { return geometry_.positions.size(); }
    const std::vector<uint32_t>& corners() const { return corners_; }
    bool has_uvs(int set) const { return !geometry_.uvs[set].empty(); }
    /// The same for equal surfaces, wherever they are placed.
    uint64_t hash() const;

    float at(MeshAttribute attribute, uint32_t vertex) const;
    float at(MeshAttribute attribute, const Point& point) const;
    /// The lowest and highest value.
    Vec2 range(MeshAttribute attribute) const;
    /// The mean, but that a direction keeps its length.
    float typical(MeshAttribute attribute) const;

    /// The first UV set that gives each part of the surface a place of its own.
    std::optional<int> unwrapped_set() const;
    /// For each pixel of an image, top row first, that covers the range of the set. A pixel that no triangle covers
    /// has the point of one nearby.
    std::vector<Point> points(int uv_set, int width, int height) const;

private:
    /// Calls `visit` with each pixel whose centre a triangle covers, and the point there.
    template <class Visit>
    void rasterize(int uv_set, int width, int height, Visit visit) const;
    bool is_unwrapped(int uv_set) const;

    const Geometry& geometry_;
    const std::vector<uint32_t>& corners_;
    Mirror mirror_;
    Mat4 object_to_world_;
    Mat4 world_to_object_;
};

} // namespace unprefab
