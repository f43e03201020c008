#include "destinations/vrm/rest_pose.hpp"

#include "scene/mesh_edits.hpp"
#include "scene/mirror.hpp"
#include "scene/node_tree.hpp"
#include "scene/repair.hpp"

#include <glm/gtc/matrix_inverse.hpp>

#include <algorithm>

namespace unprefab {
namespace {

bool draws_rigid(const Node& node) {
    return node.mesh && !node.skin;
}

void move_rigid_meshes_to_leaves(Scene& scene) {
    const std::vector<std::vector<NodeIndex>> below = children_of_nodes(scene);
    for (NodeIndex node = 0; node < below.size(); ++node) {
        if (!draws_rigid(scene.nodes[node]) || below[node].empty()) continue;
        const NodeIndex leaf = add_helper(scene, node, scene.nodes[node].name);
        scene.nodes[leaf].is_written = scene.nodes[node].is_written;
        std::swap(scene.nodes[leaf].mesh, scene.nodes[node].mesh);
        std::swap(scene.nodes[leaf].morph_weights, scene.nodes[node].morph_weights);
        for (Expression& expression : scene.avatar->expressions)
            for (Expression::Bind& bind : expression.binds) bind.node = bind.node == node ? leaf : bind.node;
        for (auto& [renderer, seen_by] : scene.avatar->first_person) renderer = renderer == node ? leaf : renderer;
    }
}

/// Gives each node another matrix in the world, while skins and colliders stay where they are.
void move_nodes(Scene& scene, std::span<const Mat4> before, std::span<const Mat4> after) {
    std::vector<Mat4> changes;
    for (NodeIndex index = 0; index < scene.nodes.size(); ++index) {
        Node& node = scene.nodes[index];
        node.local =
            nearest_transform((node.parent == no_node ? Mat4(1) : glm::inverse(after[node.parent])) * after[index]);
        if (!draws_rigid(node)) node.local.scale = Vec3(1);
        Mat4& change =
            changes.emplace_back(after[index] == before[index] ? Mat4(1) : glm::inverse(after[index]) * before[index]);
        // Rounding must not touch the last row, which glTF checks.
        for (int column = 0; column < 4; ++column) change[column].w = column == 3 ? 1 : 0;
    }
    for (Skin& skin : scene.skins)
        for (size_t i = 0; i < skin.joints.size(); ++i)
            if (skin.joints[i] != no_node)
                skin.inverse_bind_matrices[i] = changes[skin.joints[i]] * skin.inverse_bind_matrices[i];
    for (SpringCollider& collider : scene.avatar->colliders) {
        for (Vec3& end : collider.ends) end = changes[collider.node] * Vec4(end, 1);
        if (!collider.normal) continue;
        const Vec3 normal = glm::normalize(Mat3(changes[collider.node]) * *collider.normal);
        if (is_finite(normal)) collider.normal = normal;
    }
}

void bake_skin(Scene& scene, Node& node, std::span<const Mat4> worlds) {
    Skin& skin = scene.skins[*node.skin];
    std::vector<Mat4> poses;
    poses.reserve(skin.joints.size());
    for (size_t i = 0; i < skin.joints.size(); ++i)
        poses.push_back(worlds[skin.joints[i]] * skin.inverse_bind_matrices[i]);
    Geometry& geometry = own_geometry(scene, node);
    transform_vertices(geometry, [&](size_t vertex) {
        const SkinWeights& weights = geometry.skin[vertex];
        Mat4 pose(0);
        for (size_t i = 0; i < weights.joints.size(); ++i) pose += poses[weights.joints[i]] * weights.weights[i];
        return pose;
    });
}

} // namespace

void remove_scale(Scene& scene) {
    move_rigid_meshes_to_leaves(scene);
    const std::vector<Mat4> before = world_matrices(scene);
    std::vector<Mat4> after = before;
    for (NodeIndex index = 0; index < scene.nodes.size(); ++index) {
        Node& node = scene.nodes[index];
        const Transform placed = nearest_transform(before[index]);
        if (!draws_rigid(node)) after[index] = Transform{placed.position, placed.rotation}.matrix();
        // Readers tell a skin's front by its node, which mirrors no more.
        if (node.skin && glm::determinant(before[index]) < 0) reverse_winding(own_geometry(scene, node));
    }
    move_nodes(scene, before, after);
}

void remove_rotation(Scene& scene) {
    const std::vector<Mat4> before = world_matrices(scene);
    const std::vector<std::vector<NodeIndex>> below = children_of_nodes(scene);
    std::vector<Mat4> after = before;
    for (NodeIndex index = 0; index < scene.nodes.size(); ++index) {
        Node& node = scene.nodes[index];
        if (node.mesh || !below[index].empty() || (!node.light && !node.camera))
            after[index] = Transform{.position = before[index][3]}.matrix();
        if (node.skin) bake_skin(scene, node, before);
        if (!draws_rigid(node)) continue;
        Geometry& geometry = own_geometry(scene, node);
        transform_vertices(geometry, [&](size_t) { return Mat4(Mat3(before[index])); });
        if (glm::determinant(before[index]) < 0) reverse_winding(geometry);
    }
    // Unity takes the bounds within which it draws a skin from its vertices and its node.
    for (NodeIndex index = 0; index < scene.nodes.size(); ++index)
        if (scene.nodes[index].skin && below[index].empty()) after[index] = Mat4(1);
    move_nodes(scene, before, after);
    for (const Node& node : scene.nodes) {
        if (!node.skin) continue;
        Skin& skin = scene.skins[*node.skin];
        for (size_t i = 0; i < skin.joints.size(); ++i)
            skin.inverse_bind_matrices[i] = glm::affineInverse(after[skin.joints[i]]);
    }
}

} // namespace unprefab
