#include "assets/mesh/compressed_mesh.hpp"

#include "assets/fields.hpp"
#include "assets/mesh/skin_weights.hpp"
#include "base/error.hpp"

#include <cmath>
#include <cstring>

namespace unprefab {
namespace {

// m_UVInfo has four bits for each set: its dimension less one, and whether it is there.
constexpr unsigned uv_info_bits = 4;
constexpr unsigned uv_dimension_mask = 3;
constexpr unsigned uv_present = 4;

/// The weights of a vertex are whole numbers with this sum.
constexpr uint32_t full_weight = 31;
constexpr size_t most_joints = 4;

/// A PackedBitVector field, with a share in its bytes.
class PackedField {
public:
    explicit PackedField(Value field) : bytes_(field["m_Data"].bytes()), bits_(packed_bits_of(field, bytes_)) {}

    size_t size() const { return bits_.count; }

    /// The size, for an array whose length nothing else bounds.
    size_t bounded_size() const {
        constexpr size_t most_items_of_no_bits = 1024;
        if (bits_.bit_size == 0 && size() > most_items_of_no_bits)
            fail(Code::damaged, "a packed array has {} items of no bits", size());
        return size();
    }

    std::vector<uint32_t> integers(size_t count) const { return unpack_integers(bits_, 0, count); }
    std::vector<float> floats(size_t first, size_t count) const { return unpack_floats(bits_, first, count); }

    template <class Vector>
    std::vector<Vector> vectors(size_t count) const {
        const std::vector<float> components = floats(0, count * (sizeof(Vector) / sizeof(float)));
        std::vector<Vector> result(count);
        if (count != 0) std::memcpy(static_cast<void*>(result.data()), components.data(), count * sizeof(Vector));
        return result;
    }

private:
    Bytes bytes_;
    PackedBits bits_;
};

/// Only x, y and the sign of z are stored.
Vec3 unit_vector(Vec2 xy, bool z_is_positive) {
    const float z_squared = 1 - glm::dot(xy, xy);
    if (z_squared < 0) return {glm::normalize(xy), 0};
    return {xy, z_is_positive ? std::sqrt(z_squared) : -std::sqrt(z_squared)};
}

void read_directions(Value compressed, Geometry& geometry) {
    const size_t count = geometry.positions.size();
    if (const PackedField normals(compressed["m_Normals"]); normals.size() != 0) {
        const auto xy = normals.vectors<Vec2>(count);
        const auto signs = PackedField(compressed["m_NormalSigns"]).integers(count);
        geometry.normals.resize(count);
        for (size_t i = 0; i < count; ++i) geometry.normals[i] = unit_vector(xy[i], signs[i] != 0);
    }
    if (const PackedField tangents(compressed["m_Tangents"]); tangents.size() != 0) {
        const auto xy = tangents.vectors<Vec2>(count);
        const auto signs = PackedField(compressed["m_TangentSigns"]).integers(2 * count);
        geometry.tangents.resize(count);
        for (size_t i = 0; i < count; ++i)
            geometry.tangents[i] = {unit_vector(xy[i], signs[2 * i] != 0), signs[2 * i + 1] != 0 ? 1 : -1};
    }
}

void read_uvs(Value compressed, Geometry& geometry) {
    const PackedField packed(compressed["m_UV"]);
    if (packed.size() == 0) return;
    const size_t count = geometry.positions.size();
    auto info = static_cast<uint32_t>(compressed["m_UVInfo"].integer());
    if (info == 0) {
        // A mesh from before that field has one or two plain sets.
        constexpr unsigned plain_set = uv_present | 1;
        info = packed.size() >= 4 * count ? plain_set << uv_info_bits | plain_set : plain_set;
    }
    size_t first = 0;
    for (size_t set = 0; set < Geometry::uv_sets; ++set, info >>= uv_info_bits) {
        if ((info & uv_present) == 0) continue;
        const int dimension = static_cast<int>(info & uv_dimension_mask) + 1;
        const std::vector<float> components = packed.floats(first, count * dimension);
        first += components.size();
        for (int i = 0; i < dimension; ++i) {
            std::vector<Vec2>& target = i < 2 ? geometry.uvs[set] : geometry.uvs_zw[set];
            target.resize(count, Vec2(0));
            for (size_t vertex = 0; vertex < count; ++vertex)
                target[vertex][i % 2] = components[vertex * dimension + i];
        }
    }
}

void read_colors(Value compressed, Geometry& geometry) {
    const size_t count = geometry.positions.size();
    if (const PackedField floats(compressed["m_FloatColors"]); floats.size() != 0) {
        geometry.colors = floats.vectors<Vec4>(count);
    } else if (const PackedField words(compressed["m_Colors"]); words.size() != 0) {
        for (const uint32_t rgba : words.integers(count))
            geometry.colors.push_back(Vec4(rgba & 255, rgba >> 8 & 255, rgba >> 16 & 255, rgba >> 24) / 255.0F);
    }
}

} // namespace

bool has_compressed_vertices(Value compressed) {
    return compressed["m_Vertices"]["m_NumItems"].integer() != 0;
}

void read_compressed_attributes(Value compressed, Geometry& geometry) {
    const PackedField positions(compressed["m_Vertices"]);
    geometry.positions = positions.vectors<Vec3>(positions.bounded_size() / Vec3::length());
    read_directions(compressed, geometry);
    read_uvs(compressed, geometry);
    read_colors(compressed, geometry);
    if (const PackedField poses(compressed["m_BindPoses"]); poses.size() != 0)
        geometry.bind_poses = poses.vectors<Mat4>(poses.bounded_size() / (sizeof(Mat4) / sizeof(float)));
}

bool has_compressed_skin(Value compressed) {
    return compressed["m_Weights"]["m_NumItems"].integer() != 0;
}

void read_compressed_skin(Value compressed, size_t vertex_count, SkinBuilder& builder) {
    const auto read_all = [&](std::string_view name) {
        const PackedField field(compressed[name]);
        return field.integers(std::min(field.size(), most_joints * vertex_count));
    };
    const std::vector<uint32_t> weights = read_all("m_Weights");
    const std::vector<uint32_t> joints = read_all("m_BoneIndices");
    size_t next_weight = 0;
    size_t next_joint = 0;
    for (size_t vertex = 0; vertex < vertex_count; ++vertex) {
        // A vertex ends when its weights are full. Its fourth weight is not stored.
        uint32_t rest = full_weight;
        for (size_t slot = 1; rest != 0; ++slot) {
            const bool is_stored = slot < most_joints;
            if (next_joint == joints.size() || (is_stored && next_weight == weights.size()))
                fail(Code::damaged, "its packed bone weights end at vertex {} of {}", vertex, vertex_count);
            const uint32_t weight = is_stored ? std::min(weights[next_weight++], rest) : rest;
            builder.add(joints[next_joint++], static_cast<float>(weight) / full_weight);
            rest -= weight;
        }
        builder.end_vertex();
    }
}

std::vector<uint32_t> read_compressed_indices(Value compressed) {
    const PackedField indices(compressed["m_Triangles"]);
    return indices.integers(indices.bounded_size());
}

} // namespace unprefab
