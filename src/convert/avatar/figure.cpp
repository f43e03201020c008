#include "convert/avatar/figure.hpp"

#include "base/text.hpp"
#include "scene/repair.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// Copies one thing that a node refers to, if it does, to the end of another list.
template <class T>
void carry_over(std::optional<uint32_t>& place, const std::vector<T>& from, std::vector<T>& to) {
    if (!place) return;
    to.push_back(from[*place]);
    place = to.size() - 1;
}

void carry_over(Node& node, const Scene& from, Scene& to) {
    carry_over(node.mesh, from.meshes, to.meshes);
    carry_over(node.skin, from.skins, to.skins);
    carry_over(node.light, from.lights, to.lights);
    carry_over(node.camera, from.cameras, to.cameras);
}

Transform transform_of(const Mat4& matrix) {
    Transform transform = Transform::of(matrix);
    repair(transform);
    return transform;
}

/// VRM counts a thumb's joints from one nearer the wrist.
std::string vrm_name_of(HumanBone bone) {
    std::string name = name_of(bone);
    const std::string thumb = is_right(bone) ? "RightThumb" : "LeftThumb";
    if (bone == finger_bone(is_right(bone), 0, 0)) name = thumb + "Metacarpal";
    if (bone == finger_bone(is_right(bone), 0, 1)) name = thumb + "Proximal";
    name[0] += 'a' - 'A';
    return name;
}

} // namespace

NodeIndex Figure::add_helper(NodeIndex parent, std::string name, Vec3 position) {
    scene.nodes.push_back({.name = std::move(name), .parent = parent, .local = {position}, .is_helper = true});
    return scene.nodes.size() - 1;
}

Mat4 Figure::world(NodeIndex node) const {
    Mat4 matrix(1);
    for (; node != no_node; node = scene.nodes[node].parent) matrix = scene.nodes[node].local.matrix() * matrix;
    return matrix;
}

bool Figure::is_below(NodeIndex node, NodeIndex ancestor) const {
    while (node != no_node && node != ancestor) node = scene.nodes[node].parent;
    return node != no_node;
}

NodeIndex Figure::follow_path(NodeIndex node, std::string_view path) const {
    if (path.empty() || path.starts_with("$$")) return node; // Modular Avatar's marks for the root
    const std::vector<Node>& nodes = scene.nodes;
    for (const std::string_view name : split(path, '/')) {
        if (node == no_node) break;
        const auto child =
            std::ranges::find_if(nodes, [&](const Node& it) { return it.parent == node && it.name == name; });
        node = child == nodes.end() ? no_node : child - nodes.begin();
    }
    return node;
}

bool Figure::is_human_bone(NodeIndex node) const {
    return std::ranges::count(bones.items, node) != 0;
}

std::vector<std::vector<NodeIndex>> Figure::children() const {
    std::vector<std::vector<NodeIndex>> lists(scene.nodes.size());
    for (NodeIndex node = 0; node < lists.size(); ++node)
        if (scene.nodes[node].parent != no_node) lists[scene.nodes[node].parent].push_back(node);
    return lists;
}

void Figure::move_under(NodeIndex node, NodeIndex parent) {
    scene.nodes[node].local = transform_of(glm::inverse(world(parent)) * world(node));
    scene.nodes[node].parent = parent;
}

void Figure::report(Level level, Code code, const Part& part, const Component& component, std::string message) const {
    context.report.add(level, code, {part.source, part.hierarchy.path(component.owner)}, std::move(message));
}

template <class Visit>
void Figure::visit_avatar_nodes(Visit visit) {
    for (auto& [name, node] : avatar.bones) visit(node);
    for (Expression& expression : avatar.expressions)
        for (Expression::Bind& bind : expression.binds) visit(bind.node);
    for (SpringCollider& collider : avatar.colliders) visit(collider.node);
    for (Spring& spring : avatar.springs)
        for (Spring::Joint& joint : spring.joints) visit(joint.node);
    for (auto& [node, constraint] : avatar.constraints) {
        visit(node);
        visit(constraint.source);
    }
}

void Figure::keep_used_nodes() {
    std::vector<NodeIndex> used;
    visit_avatar_nodes([&](NodeIndex node) { used.push_back(node); });
    for (NodeIndex node = 0; node < scene.nodes.size(); ++node) {
        if (!scene.nodes[node].is_written) continue;
        used.push_back(node);
        if (const auto skin = scene.nodes[node].skin)
            used.insert(used.end(), scene.skins[*skin].joints.begin(), scene.skins[*skin].joints.end());
    }
    for (const NodeIndex start : used) {
        // A scene can keep a bone or a collider beside its avatar.
        if (!is_below(start, root)) move_under(start, root);
        for (NodeIndex node = start; node != no_node; node = scene.nodes[node].parent)
            scene.nodes[node].is_written = true;
    }
}

/// Readers disagree on whether a node's scale applies to the radii of springs and colliders, and many rigs are scaled
/// by 100. The scale goes into the skins, and stays only on the leaves that draw a rigid mesh.
void Figure::remove_scale() {
    const std::vector<std::vector<NodeIndex>> below = children();
    for (NodeIndex node = 0; node < below.size(); ++node) {
        if (!scene.nodes[node].mesh || scene.nodes[node].skin || below[node].empty()) continue;
        const NodeIndex leaf = add_helper(node, scene.nodes[node].name);
        scene.nodes[leaf].is_written = scene.nodes[node].is_written;
        std::swap(scene.nodes[leaf].mesh, scene.nodes[node].mesh);
        std::swap(scene.nodes[leaf].morph_weights, scene.nodes[node].morph_weights);
        for (Expression& expression : avatar.expressions)
            for (Expression::Bind& bind : expression.binds) bind.node = bind.node == node ? leaf : bind.node;
    }

    std::vector<Mat4> unscaled;
    std::vector<Mat4> removed;
    for (NodeIndex node = 0; node < scene.nodes.size(); ++node) {
        const Mat4 matrix = world(node);
        const Transform placed = transform_of(matrix);
        const bool draws_rigid = scene.nodes[node].mesh && !scene.nodes[node].skin;
        unscaled.push_back(draws_rigid ? matrix : Transform{placed.position, placed.rotation}.matrix());
        removed.push_back(draws_rigid ? Mat4(1) : glm::inverse(unscaled.back()) * matrix);
        // Rounding must not touch the last row, which glTF checks.
        for (int column = 0; column < 4; ++column) removed.back()[column].w = column == 3 ? 1 : 0;
    }
    for (NodeIndex index = 0; index < scene.nodes.size(); ++index) {
        Node& node = scene.nodes[index];
        node.local =
            transform_of((node.parent == no_node ? Mat4(1) : glm::inverse(unscaled[node.parent])) * unscaled[index]);
        if (!node.mesh || node.skin) node.local.scale = Vec3(1);
    }
    for (Skin& skin : scene.skins)
        for (size_t i = 0; i < skin.joints.size(); ++i)
            skin.inverse_bind_matrices[i] = removed[skin.joints[i]] * skin.inverse_bind_matrices[i];
    for (SpringCollider& collider : avatar.colliders)
        for (Vec3& end : collider.ends) end = removed[collider.node] * Vec4(end, 1);
}

/// Puts parents before their children again, and drops what nothing refers to.
void Figure::renumber() {
    const std::vector<std::vector<NodeIndex>> below = children();
    std::vector<NodeIndex> numbers(below.size(), no_node);
    Scene result{.name = std::move(scene.name)};
    for (std::vector<NodeIndex> pending{root}; !pending.empty();) {
        const NodeIndex index = pending.back();
        pending.pop_back();
        if (!scene.nodes[index].is_written) continue;
        numbers[index] = result.nodes.size();
        Node& node = result.nodes.emplace_back(std::move(scene.nodes[index]));
        if (index != root) node.parent = numbers[node.parent];
        carry_over(node, scene, result);
        pending.insert(pending.end(), below[index].rbegin(), below[index].rend());
    }
    for (Skin& skin : result.skins) {
        skin.skeleton = no_node;
        for (NodeIndex& joint : skin.joints) joint = numbers[joint];
    }
    visit_avatar_nodes([&](NodeIndex& node) { node = numbers[node]; });
    scene = std::move(result);
}

Scene Figure::finish() && {
    for (const HumanBone bone : human_bones())
        if (bones[bone] != no_node) avatar.bones.emplace_back(vrm_name_of(bone), bones[bone]);
    keep_used_nodes();
    remove_scale();
    avatar.view_point = glm::inverse(world(bones[HumanBone::head])) * Vec4(avatar.view_point, 1);
    renumber();
    scene.avatar = std::make_shared<const Avatar>(std::move(avatar));
    return std::move(scene);
}

} // namespace unprefab
