#include "scene/renumbering.hpp"

#include "scene/node_tree.hpp"

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

template <class Visit>
void for_each_lod_renderer(Scene& scene, Visit visit) {
    for (LodGroup& group : scene.lod_groups)
        for (LodGroup::Level& level : group.levels) std::ranges::for_each(level.renderers, visit);
}

/// Replaces every index of a node, but no_node, by what `new_index` gives for it.
template <class NewIndex>
void renumber_nodes(Scene& scene, NewIndex new_index) {
    const auto visit = [&](NodeIndex& node) { node = node == no_node ? no_node : new_index(node); };
    for (Node& node : scene.nodes) visit(node.parent);
    for_each_component_list([&](auto list) {
        for (auto& component : scene.*list) visit(component.node);
    });
    for (Skin& skin : scene.skins) {
        std::ranges::for_each(skin.joints, visit);
        visit(skin.skeleton);
    }
    for_each_lod_renderer(scene, [&](PlacedMesh& renderer) { visit(renderer.node); });
    for (Animation& animation : scene.animations)
        for (Track& track : animation.tracks) visit(track.node);
    for (Humanoid& humanoid : scene.humanoids)
        for (Humanoid::Bone& bone : humanoid.bones) visit(bone.node);
    for (Animator& animator : scene.animators)
        for (std::vector<NodeIndex>& masked : animator.masked_nodes) std::ranges::for_each(masked, visit);
    for (Joint& joint : scene.joints) visit(joint.connected);
    for (UiElement& element : scene.ui_elements)
        if (std::optional<UiWidget>& widget = element.widget)
            for (NodeIndex* node : {&widget->target, &widget->content, &widget->handle, &widget->group}) visit(*node);
    if (scene.avatar) for_each_avatar_node(*scene.avatar, visit);
}

/// Makes the indices in `part` right for when its lists follow those of `whole`.
void shift_indices(Scene& part, const Scene& whole) {
    const auto shift = [](auto& index, const auto& list) {
        if constexpr (requires { index.has_value(); }) {
            if (index) *index += static_cast<uint32_t>(list.size());
        } else {
            index += static_cast<uint32_t>(list.size());
        }
    };
    const auto shift_renderer = [&](PlacedMesh& renderer) {
        shift(renderer.mesh, whole.meshes);
        shift(renderer.skin, whole.skins);
    };
    renumber_nodes(part, [&](NodeIndex node) { return node + static_cast<NodeIndex>(whole.nodes.size()); });
    for (Node& node : part.nodes) {
        shift(node.mesh, whole.meshes);
        shift(node.skin, whole.skins);
        shift(node.light, whole.lights);
        shift(node.camera, whole.cameras);
    }
    std::ranges::for_each(part.shadow_casters, shift_renderer);
    for_each_lod_renderer(part, shift_renderer);
    for (Collider& collider : part.colliders) shift(collider.mesh, whole.meshes);
    for (LightmapUse& use : part.lightmap_uses) shift(use.lightmap, whole.lightmaps);
    for (PrefabInstance& instance : part.prefab_instances) shift(instance.prefab, whole.prefabs);
    for (Animator& animator : part.animators)
        for (std::optional<uint32_t>& clip : animator.clips) shift(clip, whole.animations);
}

void remove_animations(Scene& scene, const std::function<bool(const Animation&)>& is_unwanted) {
    std::vector<std::optional<uint32_t>> new_indices;
    new_indices.reserve(scene.animations.size());
    uint32_t kept = 0;
    for (const Animation& animation : scene.animations)
        new_indices.push_back(is_unwanted(animation) ? std::nullopt : std::optional(kept++));
    for (Animator& animator : scene.animators)
        for (std::optional<uint32_t>& clip : animator.clips) clip = clip ? new_indices[*clip] : std::nullopt;
    std::erase_if(scene.animations, is_unwanted);
}

void rename_animations(Scene& part, const Scene& whole) {
    if (part.animations.empty()) return;
    std::set<std::string> names;
    for (const Animation& animation : whole.animations) names.insert(animation.name);
    for (Animation& animation : part.animations) {
        const std::string wanted = animation.name;
        for (int copy = 2; !names.insert(animation.name).second; ++copy)
            animation.name = wanted + " (" + std::to_string(copy) + ")";
    }
}

} // namespace

NodeIndex append_below(Scene& whole, NodeIndex top, Scene part) {
    const auto first = static_cast<NodeIndex>(whole.nodes.size());
    shift_indices(part, whole);
    rename_animations(part, whole);
    for (Node& node : part.nodes)
        if (node.parent == no_node) node.parent = top;
    const auto append = [&](auto... lists) { (std::ranges::move(part.*lists, std::back_inserter(whole.*lists)), ...); };
    append(&Scene::nodes, &Scene::meshes, &Scene::skins, &Scene::lights, &Scene::cameras, &Scene::lightmaps,
           &Scene::prefabs);
    for_each_component_list([&](auto list) {
        for (auto& component : part.*list)
            if (component.node == no_node) component.node = top;
        append(list);
    });
    return first;
}

void append_scene(Scene& whole, Scene part) {
    if (whole.environments.empty()) whole.environments = part.environments;
    whole.is_flat = part.is_flat && (whole.is_flat || whole.nodes.empty());
    const NodeIndex top = add_helper(whole, no_node, part.name);
    append_below(whole, top, std::move(part));
}

void remove_components(Scene& scene, const std::vector<bool>& nodes) {
    const auto is_removed = [&](const auto& component) { return component.node != no_node && nodes[component.node]; };
    remove_animations(scene, is_removed);
    for_each_component_list([&](auto list) { std::erase_if(scene.*list, is_removed); });
}

void remove_tracks(Scene& scene, const std::function<bool(const Track&)>& is_unwanted) {
    for (Animation& animation : scene.animations) std::erase_if(animation.tracks, is_unwanted);
    remove_animations(scene, [](const Animation& animation) { return animation.tracks.empty(); });
}

void reorder_nodes(Scene& scene, std::span<const NodeIndex> order) {
    std::vector<NodeIndex> new_indices(scene.nodes.size(), no_node);
    std::vector<bool> is_dropped(scene.nodes.size(), true);
    std::vector<Node> nodes;
    nodes.reserve(order.size());
    for (const NodeIndex node : order) {
        new_indices[node] = static_cast<NodeIndex>(nodes.size());
        is_dropped[node] = false;
        nodes.push_back(std::move(scene.nodes[node]));
    }
    remove_components(scene, is_dropped);
    scene.nodes = std::move(nodes);
    renumber_nodes(scene, [&](NodeIndex node) { return new_indices[node]; });
}

std::vector<NodeIndex> depth_first_order(const Scene& scene, std::span<const NodeIndex> tops) {
    const std::vector<std::vector<NodeIndex>> children = children_of_nodes(scene);
    std::vector<NodeIndex> order;
    for (std::vector<NodeIndex> pending(tops.rbegin(), tops.rend()); !pending.empty();) {
        const NodeIndex node = order.emplace_back(pending.back());
        pending.pop_back();
        pending.insert(pending.end(), children[node].rbegin(), children[node].rend());
    }
    return order;
}

} // namespace unprefab
