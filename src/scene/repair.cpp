#include "scene/repair.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

namespace unprefab {
namespace {

/// Sets what is not finite to zero.
template <class Vector>
bool zero_non_finite(std::vector<Vector>& vectors) {
    const std::span<float> numbers(reinterpret_cast<float*>(vectors.data()),
                                   vectors.size() * sizeof(Vector) / sizeof(float));
    constexpr uint32_t exponent = 0x7F800000;
    uint32_t found = 0;
    for (const float number : numbers) found |= (std::bit_cast<uint32_t>(number) & exponent) == exponent;
    if (found) std::ranges::replace_if(numbers, [](float number) { return !std::isfinite(number); }, 0.0F);
    return found;
}

/// False if it has no direction.
bool make_unit(Vec3& vector) {
    const float squared = glm::dot(vector, vector);
    if (std::abs(squared - 1) < 1e-4F) return true;
    if (!std::isnormal(squared)) return false;
    vector /= std::sqrt(squared);
    return true;
}

std::vector<Vec3> face_normal_sums(const Geometry& geometry) {
    std::vector<Vec3> sums(geometry.positions.size(), Vec3(0));
    for (const Submesh& submesh : geometry.submeshes) {
        if (submesh.topology != Topology::triangles) continue;
        for (size_t i = 0; i + 2 < submesh.indices.size(); i += 3) {
            const auto corner = [&](size_t k) { return geometry.positions[submesh.indices[i + k]]; };
            const Vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
            for (size_t k = 0; k < 3; ++k) sums[submesh.indices[i + k]] += normal;
        }
    }
    return sums;
}

bool repair_normals(Geometry& geometry) {
    std::vector<Vec3> sums;
    for (size_t i = 0; i < geometry.normals.size(); ++i) {
        if (make_unit(geometry.normals[i])) continue;
        if (sums.empty()) sums = face_normal_sums(geometry);
        geometry.normals[i] = make_unit(sums[i]) ? sums[i] : Vec3(0, 1, 0);
    }
    return !sums.empty();
}

bool repair_tangents(Geometry& geometry) {
    if (geometry.normals.empty()) geometry.tangents.clear();
    bool mended = false;
    for (size_t i = 0; i < geometry.tangents.size(); ++i) {
        Vec3 direction = geometry.tangents[i];
        if (!make_unit(direction)) {
            const Vec3 normal = geometry.normals[i];
            direction = glm::normalize(glm::cross(normal, std::abs(normal.y) < 0.9F ? Vec3(0, 1, 0) : Vec3(1, 0, 0)));
            mended = true;
        }
        geometry.tangents[i] = Vec4(direction, geometry.tangents[i].w < 0 ? -1 : 1);
    }
    return mended;
}

bool repair_weights(SkinWeights& vertex, size_t joint_count) {
    SkinWeights kept;
    size_t count = 0;
    float sum = 0;
    bool mended = false;
    for (size_t i = 0; i < vertex.joints.size(); ++i) {
        const float weight = vertex.weights[i];
        if (weight == 0) continue;
        if (!(weight > 1e-9F && weight < 1e9F) || vertex.joints[i] >= joint_count) {
            mended = true;
            continue;
        }
        const size_t slot =
            std::find(kept.joints.begin(), kept.joints.begin() + count, vertex.joints[i]) - kept.joints.begin();
        count = std::max(count, slot + 1);
        kept.joints[slot] = vertex.joints[i];
        kept.weights[slot] += weight;
        sum += weight;
    }
    if (count == 0) kept.weights[0] = sum = 1;
    for (float& weight : kept.weights) weight /= sum;
    vertex = kept;
    return mended || count == 0;
}

bool repair_skin(Geometry& geometry) {
    if (geometry.bind_poses.empty()) geometry.skin.clear();
    bool mended = zero_non_finite(geometry.bind_poses);
    for (Mat4& pose : geometry.bind_poses)
        for (int column = 0; column < 4; ++column) pose[column].w = column == 3 ? 1 : 0;
    for (SkinWeights& vertex : geometry.skin) mended |= repair_weights(vertex, geometry.bind_poses.size());
    return mended;
}

/// Drops indices that make no whole triangle or line.
void trim_indices(Submesh& submesh) {
    const size_t corners = submesh.topology == Topology::triangles ? 3 : submesh.topology == Topology::lines ? 2 : 1;
    submesh.indices.resize(submesh.indices.size() / corners * corners);
    if (submesh.topology == Topology::line_strip && submesh.indices.size() == 1) submesh.indices.clear();
}

} // namespace

std::vector<std::string_view> repair(Geometry& geometry) {
    bool had_non_finite = zero_non_finite(geometry.positions);
    had_non_finite |= zero_non_finite(geometry.colors);
    for (auto* sets : {&geometry.uvs, &geometry.uvs_zw})
        for (std::vector<Vec2>& set : *sets) had_non_finite |= zero_non_finite(set);
    for (MorphTarget& target : geometry.morph_targets) {
        had_non_finite |= zero_non_finite(target.positions);
        had_non_finite |= zero_non_finite(target.normals);
        for (MorphTarget& frame : target.in_betweens) {
            had_non_finite |= zero_non_finite(frame.positions);
            had_non_finite |= zero_non_finite(frame.normals);
        }
    }
    for (Submesh& submesh : geometry.submeshes) trim_indices(submesh);

    std::vector<std::string_view> mended;
    if (had_non_finite) mended.emplace_back("numbers that are not finite were set to zero");
    if (repair_normals(geometry)) mended.emplace_back("normals without a direction were taken from their faces");
    if (repair_tangents(geometry)) mended.emplace_back("tangents without a direction were replaced");
    if (repair_skin(geometry))
        mended.emplace_back("vertices with no usable bone weight follow their other bones, or the first");
    return mended;
}

bool repair(Transform& transform) {
    const bool is_sound = is_finite(transform.position) && is_finite(transform.scale);
    if (!is_finite(transform.position)) transform.position = Vec3(0);
    if (!is_finite(transform.scale)) transform.scale = Vec3(1);
    return !is_sound;
}

Transform nearest_transform(const Mat4& matrix) {
    Transform transform = Transform::of(matrix);
    repair(transform);
    return transform;
}

} // namespace unprefab
