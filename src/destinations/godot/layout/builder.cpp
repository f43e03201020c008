#include "destinations/godot/layout/builder.hpp"

#include "destinations/godot/nodes/layers.hpp"
#include "scene/node_tree.hpp"

#include <algorithm>

namespace unprefab::godot {

Builder::Builder(Project& project, const Root& root, Scene& scene)
    : Lowering{project.context, root.source, scene}, project(project), root(root),
      game(game_settings(project.context, *root.key.asset)), prefabs(project, root, scene),
      plan(scene, prefabs, can_be_instanced(root)), hidden(hidden_nodes(scene)) {}

Mat4 Builder::to_space_of(TreeIndex space, NodeIndex node) const {
    const Frame frame =
        space == no_tree_node || space_of(tree.nodes[space].type) == Space::other ? Frame() : frames_[space];
    const Mat4 to_anchor = plan.relative(frame.anchor, node);
    return frame.correction == Mat4(1) ? to_anchor : inverse_or_identity(frame.correction) * to_anchor;
}

TreeIndex Builder::add(TreeIndex parent, TreeNode node, const Frame& frame) {
    const Space space = space_of(node.type);
    const Mat4 transform = space == Space::other ? Mat4(1) : to_space_of(parent, frame.anchor) * frame.correction;
    if (space == Space::spatial) node.transform = transform;
    if (space == Space::flat) FlatTransform::of(transform, context.settings.mirror).set(node.properties);
    frames_.push_back(frame);
    return tree.add(parent, std::move(node));
}

TreeIndex Builder::add(TreeIndex parent, TreeNode node) {
    frames_.push_back(Frame(frames_[parent]));
    return tree.add(parent, std::move(node));
}

TreeIndex Builder::node_of(NodeIndex object) {
    ObjectPlan& bone = plan[object];
    if (bone.node != no_tree_node || !bone.bone) return bone.node;
    const Skeleton& skeleton = plan.skeletons.at(bone.host);
    const std::string& name = skeleton.names[*bone.bone];
    bone.node = bone.outer = add(skeleton.node,
                                 {.object = scene.nodes[object].object,
                                  .role = Role::attachment,
                                  .type = "BoneAttachment3D",
                                  .wanted_name = name,
                                  .switched_off = Properties()},
                                 {object});
    properties(bone.node).set("bone_name", Variant::string(name)).set("bone_idx", *bone.bone);
    for (NodeIndex above = object; above != bone.host; above = scene.nodes[above].parent)
        bind_activity(above, bone.node);
    return bone.node;
}

void Builder::add_follower(TreeIndex leader, TreeIndex target) {
    const TreeNode follower{.object = tree.nodes[target].object,
                            .role = Role::follower,
                            .type = "RemoteTransform3D",
                            .wanted_name = "RemoteTransform3D",
                            .switched_off = Properties().set("remote_path", Variant::node_path(""))};
    followers.emplace_back(add(leader, follower, Frame(frames_[target])), target);
}

const Part& Builder::part_at(NodeIndex node, Part::Kind kind) const {
    const std::vector<Part>& parts = plan[owner_of(scene, node)].parts;
    const auto found =
        std::ranges::find_if(parts, [&](const Part& part) { return part.kind == kind && part.node == node; });
    static const Part none;
    return found == parts.end() ? none : *found;
}

void Builder::bind_switch(NodeIndex node, Switch effect) {
    if (scene.nodes[node].is_hidden)
        properties(effect.node).replace(std::string(effect.property), effect.off, effect.on);
    if (plan[node].is_switched) switches.emplace(node, std::move(effect));
}

void Builder::bind_activity(NodeIndex object, TreeIndex target) {
    constexpr int inherited = 0;
    constexpr int disabled = 4;
    if (!scene.nodes[object].is_hidden && !plan[object].is_switched) return;
    bind_switch(object, {target, "visible", true, false});
    bind_switch(object, {target, "process_mode", inherited, disabled});
}

void Builder::bind_visibility(const Part& part) {
    const NodeIndex object = owner_of(scene, part.node);
    const ObjectPlan& owner = plan[object];
    const uint32_t layer = render_layer_bit(scene.nodes[object].layer);
    const bool is_spatial = space_of(part.type) == Space::spatial;
    if (is_spatial) properties(part.tree_node).set("layers", layer, 1);
    if (part.node == object) return;
    const bool shows_more = std::ranges::any_of(
        owner.parts, [&](const Part& other) { return &other != &part && other.kind <= Part::Kind::particles; });
    if (!part.is_main || !(owner.has_children || owner.is_switched || shows_more))
        return bind_switch(part.node, {part.tree_node, "visible", true, false});
    // `visible` belongs to the GameObject, so the component turns clear or leaves all layers instead.
    if (!is_spatial) {
        const Variant* tint = properties(part.tree_node).find("self_modulate");
        const Variant white = Variant::color(Vec3(1));
        if (plan[part.node].is_switched)
            switches.emplace(part.node,
                             Switch{part.tree_node, "self_modulate", tint ? *tint : white, Variant::color(Vec3(1), 0)});
        if (scene.nodes[part.node].is_hidden)
            properties(part.tree_node).replace("self_modulate", Variant::color(Vec3(1), 0), white);
        return;
    }
    if (scene.nodes[part.node].is_hidden) properties(part.tree_node).replace("layers", 0, 1);
    if (plan[part.node].is_switched) switches.emplace(part.node, Switch{part.tree_node, "layers", layer, 0});
}

} // namespace unprefab::godot
