#pragma once

#include "assets/model/surface.hpp"
#include "base/geometry.hpp"

namespace unprefab {

/// Where the vertices of a Geometry came from.
struct VertexOrigins {
    /// For each vertex, the first corner of the surface that has it.
    std::vector<uint32_t> corners;
    /// The vertices of a point form a chain: `last` for each point, then `previous` for each vertex, to no_index.
    std::vector<uint32_t> last;
    std::vector<uint32_t> previous;
    /// For each corner of the surface; no_index for one that no triangle has.
    std::vector<uint32_t> vertex_of_corner;
};

/// Fills the vertex arrays and submeshes, with one vertex for the corners of a point that agree in all attributes.
/// `calculated_normals` has one for each corner, or is empty. Points of a deformed mesh are kept apart.
VertexOrigins add_vertices(const Surface& surface, const MeshSource& source, const ImportSettings& settings,
                           std::span<const Vec3> calculated_normals, Geometry& geometry);

} // namespace unprefab
