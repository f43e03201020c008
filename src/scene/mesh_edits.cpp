#include "scene/mesh_edits.hpp"

#include "scene/repair.hpp"

#include <algorithm>
#include <utility>

namespace unprefab {
namespace {

/// `copies` lists the new vertices that each old one became.
void copy_moves(MorphTarget& target, std::span<const std::vector<uint32_t>> copies) {
    std::vector<std::pair<uint32_t, size_t>> moves;
    for (size_t move = 0; move < target.vertices.size(); ++move)
        for (const uint32_t vertex : copies[target.vertices[move]]) moves.emplace_back(vertex, move);
    std::ranges::sort(moves);
    const std::vector<Vec3> positions = std::exchange(target.positions, {});
    const std::vector<Vec3> normals = std::exchange(target.normals, {});
    target.vertices.clear();
    for (const auto& [vertex, move] : moves) {
        target.vertices.push_back(vertex);
        target.positions.push_back(positions[move]);
        if (!normals.empty()) target.normals.push_back(normals[move]);
    }
    for (MorphTarget& frame : target.in_betweens) copy_moves(frame, copies);
}

void transform_moves(MorphTarget& target, std::span<const Mat3> of_positions, std::span<const Mat3> of_normals) {
    for (size_t move = 0; move < target.vertices.size(); ++move) {
        target.positions[move] = of_positions[target.vertices[move]] * target.positions[move];
        if (!target.normals.empty()) target.normals[move] = of_normals[target.vertices[move]] * target.normals[move];
    }
    for (MorphTarget& frame : target.in_betweens) transform_moves(frame, of_positions, of_normals);
}

} // namespace

Geometry& own_geometry(Scene& scene, Node& node) {
    Mesh mesh = scene.meshes[*node.mesh];
    const auto geometry = std::make_shared<Geometry>(*mesh.geometry);
    mesh.geometry = geometry;
    node.mesh = scene.meshes.size();
    scene.meshes.push_back(std::move(mesh));
    return *geometry;
}

void copy_vertices(Geometry& geometry, std::span<const uint32_t> indices) {
    std::vector<std::vector<uint32_t>> copies(geometry.positions.size());
    for (uint32_t vertex = 0; vertex < indices.size(); ++vertex) copies[indices[vertex]].push_back(vertex);
    for (MorphTarget& target : geometry.morph_targets) copy_moves(target, copies);
    const auto copy = [&](auto& values) {
        if (values.empty()) return;
        const auto old = std::exchange(values, {});
        for (const uint32_t index : indices) values.push_back(old[index]);
    };
    copy(geometry.positions);
    copy(geometry.normals);
    copy(geometry.tangents);
    copy(geometry.colors);
    copy(geometry.skin);
    std::ranges::for_each(geometry.uvs, copy);
    std::ranges::for_each(geometry.uvs_zw, copy);
}

void transform_vertices(Geometry& geometry, const std::function<Mat4(size_t)>& matrix_of) {
    std::vector<Mat3> of_positions;
    std::vector<Mat3> of_normals;
    for (size_t vertex = 0; vertex < geometry.positions.size(); ++vertex) {
        const Mat4 matrix = matrix_of(vertex);
        const Mat3& linear = of_positions.emplace_back(matrix);
        geometry.positions[vertex] = matrix * Vec4(geometry.positions[vertex], 1);
        Mat3& of_normal = of_normals.emplace_back(1);
        if (!geometry.normals.empty()) {
            const Mat3 turn = glm::transpose(glm::inverse(linear));
            if (const float length = glm::length(turn * geometry.normals[vertex]); std::isnormal(length))
                of_normal = turn / length;
            geometry.normals[vertex] = of_normal * geometry.normals[vertex];
        }
        if (geometry.tangents.empty()) continue;
        Vec4& tangent = geometry.tangents[vertex];
        tangent = {glm::normalize(linear * Vec3(tangent)), glm::determinant(linear) < 0 ? -tangent.w : tangent.w};
    }
    for (MorphTarget& target : geometry.morph_targets) transform_moves(target, of_positions, of_normals);
    repair(geometry);
}

void drop_idle_joints(Scene& scene) {

    for (Node& node : scene.nodes) {
        if (!node.skin) continue;
        const Skin whole = std::exchange(scene.skins[*node.skin], {});
        Skin& skin = scene.skins[*node.skin];
        std::vector<std::optional<uint16_t>> new_indices(whole.joints.size());
        for (SkinWeights& vertex : own_geometry(scene, node).skin) {
            for (size_t i = 0; i < vertex.joints.size(); ++i) {
                const uint16_t joint = std::exchange(vertex.joints[i], 0);
                if (vertex.weights[i] == 0) continue;
                if (!new_indices[joint]) {
                    new_indices[joint] = skin.joints.size();
                    skin.joints.push_back(whole.joints[joint]);
                    skin.inverse_bind_matrices.push_back(whole.inverse_bind_matrices[joint]);
                }
                vertex.joints[i] = *new_indices[joint];
            }
        }
        // A helper that stands in for a missing bone comes back if another skin needs it.
        for (const NodeIndex joint : whole.joints)
            if (scene.nodes[joint].is_helper) scene.nodes[joint].is_written = false;
    }
}

void bake_default_weights(Scene& scene) {
    for (Node& node : scene.nodes) {
        if (std::ranges::all_of(node.morph_weights, [](float weight) { return weight == 0; })) continue;
        Geometry& geometry = own_geometry(scene, node);
        for (size_t i = 0; i < node.morph_weights.size(); ++i) {
            const float weight = std::exchange(node.morph_weights[i], 0);
            const MorphTarget& target = geometry.morph_targets[i];
            const bool has_normals = !target.normals.empty() && !geometry.normals.empty();
            for (size_t moved = 0; weight != 0 && moved < target.vertices.size(); ++moved) {
                geometry.positions[target.vertices[moved]] += weight * target.positions[moved];
                if (has_normals) geometry.normals[target.vertices[moved]] += weight * target.normals[moved];
            }
        }
        // For the length of the normals.
        repair(geometry);
    }
}

} // namespace unprefab
