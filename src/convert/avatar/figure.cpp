#include "convert/avatar/figure.hpp"

#include "base/text.hpp"
#include "scene/renumbering.hpp"
#include "scene/repair.hpp"

#include <algorithm>

namespace unprefab {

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

float Figure::scale_of(NodeIndex node) const {
    const Mat4 matrix = world(node);
    return std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
}

bool Figure::is_human_bone(NodeIndex node) const {
    return std::ranges::count(bones.items, node) != 0;
}

void Figure::move_under(NodeIndex node, NodeIndex parent) {
    scene.nodes[node].local = nearest_transform(glm::inverse(world(parent)) * world(node));
    scene.nodes[node].parent = parent;
}

void Figure::report(Level level, Code code, const Part& part, const Component& component, std::string message) const {
    context.report.add(
        level, code,
        {part.source, part.hierarchy.path(component.owner), text_of(scene.nodes[part.node_of(component.owner)].id)},
        std::move(message));
}

void Figure::keep_used_nodes() {
    std::vector<NodeIndex> used;
    for_each_avatar_node(avatar, [&](NodeIndex node) { used.push_back(node); });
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

Scene Figure::finish() && {
    for (const HumanBone bone : human_bones())
        if (bones[bone] != no_node) avatar.bones.emplace_back(name_of(bone), bones[bone]);
    keep_used_nodes();
    scene.avatar = std::move(avatar);
    reorder_nodes(scene, depth_first_order(scene, {&root, 1}));
    return std::move(scene);
}

} // namespace unprefab
