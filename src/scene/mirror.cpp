#include "scene/mirror.hpp"

#include <utility>

namespace unprefab {

Mat4 Mirror::operator()(const Mat4& matrix) const {
    const Vec4 signs(signs_, 1);
    Mat4 result;
    for (int column = 0; column < 4; ++column) result[column] = matrix[column] * signs * signs[column];
    return result;
}

void Mirror::apply(Geometry& geometry) const {
    const auto mirror_all = [&](auto& values) {
        for (auto& value : values) value = (*this)(value);
    };
    mirror_all(geometry.positions);
    mirror_all(geometry.normals);
    mirror_all(geometry.bind_poses);
    // A cross product changes sign in a mirror, and w turns the bitangent back.
    for (Vec4& tangent : geometry.tangents) tangent *= Vec4(signs_, -1);
    for (std::vector<Vec2>& set : geometry.uvs)
        for (Vec2& uv : set) uv.y = 1 - uv.y;
    const auto mirror_frame = [&](MorphTarget& frame) {
        mirror_all(frame.positions);
        mirror_all(frame.normals);
    };
    for (MorphTarget& target : geometry.morph_targets) {
        mirror_frame(target);
        for (MorphTarget& frame : target.in_betweens) mirror_frame(frame);
    }
    reverse_winding(geometry);
}

void reverse_winding(Geometry& geometry) {
    for (Submesh& submesh : geometry.submeshes) {
        if (submesh.topology != Topology::triangles) continue;
        for (size_t i = 0; i + 2 < submesh.indices.size(); i += 3)
            std::swap(submesh.indices[i + 1], submesh.indices[i + 2]);
    }
}

} // namespace unprefab
