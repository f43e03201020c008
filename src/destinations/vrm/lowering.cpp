#include "destinations/vrm/lowering.hpp"

#include "scene/material.hpp"
#include "scene/mesh_edits.hpp"
#include "scene/node_tree.hpp"
#include "scene/renumbering.hpp"
#include "scene/repair.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace unprefab {
namespace {

/// three-vrm shades a material that has any specular term as PBR.
void prefer_toon_shading(Scene& scene) {
    std::map<std::shared_ptr<const Material>, std::shared_ptr<Material>> copies;
    for (Mesh& mesh : scene.meshes) {
        for (Primitive& primitive : mesh.primitives) {
            if (!primitive.material || !primitive.material->toon) continue;
            std::shared_ptr<Material>& copy = copies[primitive.material];
            if (!copy) copy = std::make_shared<Material>(*primitive.material);
            copy->specular = 1;
            copy->specular_color = Vec3(1);
            primitive.material = copy;
        }
    }
}

/// Readers disagree on whether a node's scale applies to the radii of springs and colliders, and many rigs are scaled
/// by 100. The scale goes into the skins, and stays only on the leaves that draw a rigid mesh.
void remove_scale(Scene& scene) {
    const std::vector<std::vector<NodeIndex>> below = children_of_nodes(scene);
    for (NodeIndex node = 0; node < below.size(); ++node) {
        if (!scene.nodes[node].mesh || scene.nodes[node].skin || below[node].empty()) continue;
        const NodeIndex leaf = add_helper(scene, node, scene.nodes[node].name);
        scene.nodes[leaf].is_written = scene.nodes[node].is_written;
        std::swap(scene.nodes[leaf].mesh, scene.nodes[node].mesh);
        std::swap(scene.nodes[leaf].morph_weights, scene.nodes[node].morph_weights);
        for (Expression& expression : scene.avatar->expressions)
            for (Expression::Bind& bind : expression.binds) bind.node = bind.node == node ? leaf : bind.node;
    }

    std::vector<Mat4> unscaled;
    std::vector<Mat4> removed;
    for (NodeIndex node = 0; node < scene.nodes.size(); ++node) {
        const Mat4 matrix = world_matrix(scene, node);
        const Transform placed = nearest_transform(matrix);
        const bool draws_rigid = scene.nodes[node].mesh && !scene.nodes[node].skin;
        unscaled.push_back(draws_rigid ? matrix : Transform{placed.position, placed.rotation}.matrix());
        removed.push_back(draws_rigid ? Mat4(1) : glm::inverse(unscaled.back()) * matrix);
        // Rounding must not touch the last row, which glTF checks.
        for (int column = 0; column < 4; ++column) removed.back()[column].w = column == 3 ? 1 : 0;
    }
    for (NodeIndex index = 0; index < scene.nodes.size(); ++index) {
        Node& node = scene.nodes[index];
        node.local = nearest_transform((node.parent == no_node ? Mat4(1) : glm::inverse(unscaled[node.parent])) *
                                       unscaled[index]);
        if (!node.mesh || node.skin) node.local.scale = Vec3(1);
    }
    for (Skin& skin : scene.skins)
        for (size_t i = 0; i < skin.joints.size(); ++i)
            if (skin.joints[i] != no_node)
                skin.inverse_bind_matrices[i] = removed[skin.joints[i]] * skin.inverse_bind_matrices[i];
    for (SpringCollider& collider : scene.avatar->colliders)
        for (Vec3& end : collider.ends) end = removed[collider.node] * Vec4(end, 1);
}

/// VRM counts a thumb's joints from one nearer the wrist.
void rename_bones(Avatar& avatar) {
    constexpr std::pair<std::string_view, std::string_view> thumbs[] = {{"ThumbProximal", "ThumbMetacarpal"},
                                                                        {"ThumbIntermediate", "ThumbProximal"}};
    for (auto& bone : avatar.bones) {
        std::string& name = bone.first;
        const auto* thumb =
            std::ranges::find_if(thumbs, [&](const auto& names) { return name.ends_with(names.first); });
        if (thumb != std::end(thumbs)) name = name.substr(0, name.size() - thumb->first.size()).append(thumb->second);
        name[0] += 'a' - 'A';
    }
}

template <class T>
void carry_over(std::optional<uint32_t>& index, const std::vector<T>& from, std::vector<T>& to) {
    if (!index) return;
    to.push_back(from[*index]);
    index = to.size() - 1;
}

/// Drops what no written node has, and gives each node a mesh of its own.
void compact(Scene& scene) {
    constexpr NodeIndex top = 0;
    std::vector<NodeIndex> order = depth_first_order(scene, {&top, 1});
    std::erase_if(order, [&](NodeIndex node) { return !scene.nodes[node].is_written; });
    reorder_nodes(scene, order);
    const auto keep_used = [&](auto list, auto index) {
        const auto all = std::exchange(scene.*list, {});
        for (Node& node : scene.nodes) carry_over(node.*index, all, scene.*list);
    };
    keep_used(&Scene::meshes, &Node::mesh);
    keep_used(&Scene::skins, &Node::skin);
    keep_used(&Scene::lights, &Node::light);
    keep_used(&Scene::cameras, &Node::camera);
    for (Skin& skin : scene.skins) skin.skeleton = no_node;
    scene.shadow_casters.clear();
}

} // namespace

void lower_for_vrm(const Lowering& lowering) {
    Scene& scene = lowering.scene;
    // Readers set the weights to 0.
    bake_default_weights(scene);
    prefer_toon_shading(scene);
    remove_scale(scene);
    Avatar& avatar = *scene.avatar;
    const NodeIndex head = std::ranges::find(avatar.bones, "Head", [](const auto& bone) { return bone.first; })->second;
    avatar.view_point = glm::inverse(world_matrix(scene, head)) * Vec4(avatar.view_point, 1);
    rename_bones(avatar);
    compact(scene);
}

} // namespace unprefab
