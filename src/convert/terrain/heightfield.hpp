#pragma once

#include "base/geometry.hpp"
#include "formats/value.hpp"

namespace unprefab {

/// A TerrainData's heights, in Unity's space. Rows run along X, and the first lies at Z = 0.
struct Heightfield {
    /// The sample that stands for the terrain's whole height.
    static constexpr int top = 32766;

    /// Cells a side, a power of two. There is one sample more.
    int cells = 0;
    std::vector<uint16_t> samples;
    /// For each cell, zero where it is cut out. Empty when none is.
    std::vector<uint8_t> solid;
    /// In metres.
    Vec3 size{0};

    size_t index(int x, int z) const { return static_cast<size_t>(z) * (cells + 1) + x; }
    int at(int x, int z) const { return samples[index(x, z)]; }
    /// Cells past the edge count as the nearest one.
    bool is_hole(int x, int z) const;
    /// The metres of one cell along X and Z, and of one unit of height.
    Vec3 step() const { return size / Vec3(cells, top, cells); }
    Vec3 normal(int x, int z) const;
    /// The point of the surface at these shares of the width and length.
    Vec3 point(Vec2 share) const;
};

// Both take a TerrainData's fields, and throw Error.
Vec3 terrain_size(Value terrain_data);
Heightfield read_heightfield(Value terrain_data);

struct TerrainMesh {
    /// In Unity's space, with UVs from 0 to 1.
    Geometry geometry;
    /// No sample is further above or below the mesh than this, in metres.
    float max_error = 0;
    /// The error had to grow to keep the number of vertices in bounds.
    bool is_coarsened = false;
};

/// Leaves out the samples that the surface hardly needs. Those on the border and around holes all stay, so that
/// neighbouring tiles meet.
TerrainMesh triangulate(const Heightfield& field);

} // namespace unprefab
