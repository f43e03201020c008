#include "destinations/vrm/lowering.hpp"

#include "scene/mesh_edits.hpp"
#include "scene/node_tree.hpp"
#include "scene/renumbering.hpp"

#include "destinations/vrm/materials.hpp"
#include "destinations/vrm/rest_pose.hpp"
#include "destinations/vrm/vertex_colors.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace unprefab {
namespace {

/// VRM's weights lie between 0 and 1, so an expression that takes a shape back gets a target that goes the other way.
void reverse_negative_binds(Scene& scene) {
    std::map<std::pair<NodeIndex, uint32_t>, uint32_t> reversed;
    std::map<NodeIndex, Geometry*> geometries;
    for (Expression& expression : scene.avatar->expressions) {
        std::erase_if(expression.binds, [](const Expression::Bind& bind) { return bind.weight == 0; });
        for (Expression::Bind& bind : expression.binds) {
            const bool is_negative = bind.weight < 0;
            bind.weight = std::min(std::abs(bind.weight), 1.F);
            if (!is_negative) continue;
            Node& node = scene.nodes[bind.node];
            const auto [entry, is_new] = reversed.try_emplace({bind.node, bind.target}, node.morph_weights.size());
            if (is_new) {
                Geometry*& geometry = geometries[bind.node];
                if (!geometry) geometry = &own_geometry(scene, node);
                MorphTarget target = geometry->morph_targets[bind.target];
                target.name += " reversed";
                for (Vec3& move : target.positions) move = -move;
                for (Vec3& move : target.normals) move = -move;
                geometry->morph_targets.push_back(std::move(target));
                node.morph_weights.push_back(0);
            }
            bind.target = entry->second;
        }
    }
}

void report_curved_look_at(const Lowering& lowering) {
    const std::optional<LookAt>& look_at = lowering.scene.avatar->look_at;
    if (look_at &&
        std::ranges::any_of(look_at->ranges, [](const LookAt::Range& range) { return !range.curve.empty(); }))
        lowering.warn(Code::approximated, no_node,
                      "the curves of the eyes' look-at became straight lines; --format vrm0 keeps them");
}

void report_what_vrm0_lacks(const Lowering& lowering) {
    const Avatar& avatar = *lowering.scene.avatar;
    for (const std::string_view bone : {"Chest", "Neck"})
        if (std::ranges::count(avatar.bones, bone, [](const auto& entry) { return entry.first; }) == 0)
            lowering.warn(Code::approximated, no_node,
                          fmt::format("the avatar has no {} bone, which VRM 0.x requires, so some programs refuse it; "
                                      "map it in Unity's Rig tab, or use --format vrm",
                                      bone));
    for (const auto& [node, constraint] : avatar.constraints)
        lowering.warn(Code::not_converted, node, "a constraint is left out, since VRM 0.x has none");
    for (const Expression& expression : avatar.expressions)
        if (expression.blink != Expression::Override::none || expression.look_at != Expression::Override::none ||
            expression.mouth != Expression::Override::none)
            lowering.context.report.inform(Code::approximated, {lowering.source, expression.name},
                                           "in VRM 0.x an expression cannot hold back blinks, glances or speech");
}

/// VRM counts a thumb's joints from one nearer the wrist.
void rename_thumbs(Avatar& avatar) {
    constexpr std::pair<std::string_view, std::string_view> thumbs[] = {{"ThumbProximal", "ThumbMetacarpal"},
                                                                        {"ThumbIntermediate", "ThumbProximal"}};
    for (auto& bone : avatar.bones) {
        std::string& name = bone.first;
        const auto* thumb =
            std::ranges::find_if(thumbs, [&](const auto& names) { return name.ends_with(names.first); });
        if (thumb != std::end(thumbs)) name = name.substr(0, name.size() - thumb->first.size()).append(thumb->second);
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

void bake_meshes(const Lowering& lowering) {
    // Readers set the weights to 0.
    bake_default_weights(lowering.scene);
    reverse_negative_binds(lowering.scene);
    bake_vertex_colors(lowering);
    remove_scale(lowering.scene);
}

void finish_avatar(Scene& scene) {
    Avatar& avatar = *scene.avatar;
    const NodeIndex head = std::ranges::find(avatar.bones, "Head", [](const auto& bone) { return bone.first; })->second;
    avatar.view_point = glm::inverse(world_matrix(scene, head)) * Vec4(avatar.view_point, 1);
    for (auto& [name, node] : avatar.bones) name[0] += 'a' - 'A';
    compact(scene);
}

} // namespace

void lower_for_vrm(const Lowering& lowering) {
    bake_meshes(lowering);
    report_curved_look_at(lowering);
    rename_thumbs(*lowering.scene.avatar);
    finish_avatar(lowering.scene);
    lower_materials_for_vrm(lowering);
}

void lower_for_vrm0(const Lowering& lowering) {
    bake_meshes(lowering);
    remove_rotation(lowering.scene);
    report_what_vrm0_lacks(lowering);
    finish_avatar(lowering.scene);
    lower_materials_for_vrm0(lowering);
}

} // namespace unprefab
