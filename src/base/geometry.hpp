#pragma once

#include "base/math.hpp"

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace unprefab {

/// Strips and quads become triangles when they are read.
enum class Topology { triangles, lines, line_strip, points };

/// The part of a mesh that one material draws.
struct Submesh {
    Topology topology = Topology::triangles;
    std::vector<uint32_t> indices;
};

/// Differences from the base mesh, for the vertices that move.
struct MorphTarget {
    std::string name;
    std::vector<uint32_t> vertices; // ascending
    std::vector<Vec3> positions;
    std::vector<Vec3> normals; // may be empty
    /// The earlier frames of a blend shape that has several. They have no name.
    std::vector<MorphTarget> in_betweens;
    /// Of an in-between: the weight, as a share of the last frame's, at which it applies in full.
    float weight = 1;
};

/// The four strongest joints of a vertex.
struct SkinWeights {
    std::array<uint16_t, 4> joints{};
    std::array<float, 4> weights{};
};

/// A mesh as plain arrays. Each vertex array is empty or as long as `positions`, and all indices are in range.
struct Geometry {
    static constexpr size_t uv_sets = 8;

    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec4> tangents;
    std::vector<Vec4> colors;
    std::array<std::vector<Vec2>, uv_sets> uvs;
    /// The third and fourth components, of the rare sets that have them.
    std::array<std::vector<Vec2>, uv_sets> uvs_zw;
    std::vector<SkinWeights> skin;
    /// From the mesh's space to each joint's.
    std::vector<Mat4> bind_poses;
    std::vector<Submesh> submeshes;
    std::vector<MorphTarget> morph_targets;
};

/// As the public headers hand them out: null if there are none.
template <class Vector>
const float* floats_of(const std::vector<Vector>& vectors) {
    return vectors.empty() ? nullptr : reinterpret_cast<const float*>(vectors.data());
}

} // namespace unprefab
