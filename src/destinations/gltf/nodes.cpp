#include "destinations/gltf/nodes.hpp"

#include "destinations/gltf/animations.hpp"
#include "destinations/gltf/extras.hpp"
#include "destinations/gltf/meshes.hpp"
#include "scene/permanent_id.hpp"

#include <algorithm>

namespace unprefab {
namespace {

void write_transform(JsonWriter& json, const Transform& local) {
    const Transform identity;
    if (local.position != identity.position) json.member("translation", local.position);
    if (local.rotation != identity.rotation) json.member("rotation", local.rotation);
    if (local.scale != identity.scale) json.member("scale", local.scale);
}

void write_visibility(GltfDocument& document, JsonWriter& extensions, bool is_visible) {
    extensions.key(document.use("KHR_node_visibility")).begin_object().member("visible", is_visible).end_object();
}

void write_extensions(GltfDocument& document, JsonWriter& json, const Node& node, JsonWriter members) {
    if (node.light)
        members.key(document.use("KHR_lights_punctual")).begin_object().member("light", *node.light).end_object();
    if (node.is_hidden) write_visibility(document, members, false);
    if (!members.empty()) json.key("extensions").begin_object().raw(members.text()).end_object();
}

void write_node_extras(JsonWriter& json, const Node& node, const NodeAdditions::Members& added) {
    JsonWriter unity;
    if (node.id != PermanentId{}) unity.member("id", text_of(node.id));
    if (node.is_helper) unity.member("helper", true);
    write_extras(json, unity.raw(added.unity.text()).text(), added.extras.text());
}

void write_node(GltfDocument& document, const Node& node, std::span<const NodeIndex> children,
                bool has_own_weights = false, const NodeAdditions::Members& added = {}) {
    JsonWriter& json = document.begin("nodes").json.member("name", node.name);
    write_transform(json, node.local);
    if (!children.empty()) json.key("children").array(children);
    if (node.mesh) json.member("mesh", *node.mesh);
    if (node.skin) json.member("skin", *node.skin);
    if (node.camera) json.member("camera", *node.camera);
    if (has_own_weights) json.key("weights").array(node.morph_weights);
    write_extensions(document, json, node, added.extensions);
    write_node_extras(json, node, added);
    json.end_object();
}

void write_skin(GltfDocument& document, const Skin& skin, const NodeNumbers& numbers) {
    JsonWriter& json = document.begin("skins").json.key("joints").begin_array();
    for (const NodeIndex joint : skin.joints) json.value(numbers[joint]);
    json.end_array().member(
        "inverseBindMatrices",
        document.add_accessor(borrowed(skin.inverse_bind_matrices), ComponentType::f32, "MAT4", skin.joints.size()));
    if (skin.skeleton != no_node) json.member("skeleton", numbers[skin.skeleton]);
    json.end_object();
}

/// glTF wants a skin's joints under one node, which the bones of a scene need not be.
bool needs_common_root(const Scene& scene) {
    const auto top_of = [&](NodeIndex node) {
        while (scene.nodes[node].parent != no_node) node = scene.nodes[node].parent;
        return node;
    };
    return std::ranges::any_of(scene.skins, [&](const Skin& skin) {
        return std::ranges::any_of(skin.joints,
                                   [&](NodeIndex joint) { return top_of(joint) != top_of(skin.joints.front()); });
    });
}

void write_loose_nodes(GltfDocument& document, const NodeAdditions& additions) {
    const NodeIndex first = additions.first_loose_number;
    std::vector<std::vector<NodeIndex>> children(additions.loose_nodes.size());
    for (NodeIndex i = 0; i < children.size(); ++i)
        if (const NodeIndex parent = additions.loose_nodes[i].parent; parent != no_node)
            children[parent - first].push_back(first + i);
    for (size_t i = 0; i < children.size(); ++i) write_node(document, additions.loose_nodes[i], children[i]);
}

} // namespace

NodeNumbers number_nodes(const Scene& scene) {
    NodeNumbers numbers;
    NodeIndex next = 0;
    for (const Node& node : scene.nodes) numbers.push_back(node.is_written ? next++ : no_node);
    return numbers;
}

void write_nodes(GltfDocument& document, const Scene& scene, const NodeNumbers& numbers,
                 const NodeAdditions& additions) {
    std::vector<std::vector<NodeIndex>> children(scene.nodes.size());
    std::vector<NodeIndex> tops;
    NodeIndex count = 0;
    for (const Node& node : scene.nodes)
        if (node.is_written) (node.parent == no_node ? tops : children[node.parent]).push_back(count++);

    const UnityExtras extras(scene, additions.extras_fit);
    const std::set<NodeIndex> switched = switched_nodes(scene);
    const std::vector<const std::vector<float>*> mesh_weights = default_morph_weights(scene);
    for (size_t i = 0; i < scene.nodes.size(); ++i) {
        const Node& node = scene.nodes[i];
        const bool has_own_weights =
            node.mesh && !node.morph_weights.empty() && node.morph_weights != *mesh_weights[*node.mesh];
        if (!node.is_written) continue;
        const auto found = additions.members.find(i);
        NodeAdditions::Members added = found != additions.members.end() ? found->second : NodeAdditions::Members();
        if (!node.is_hidden && switched.contains(i)) write_visibility(document, added.extensions, true);
        added.unity = std::move(JsonWriter().raw(extras.members_of(i)).raw(added.unity.text()));
        write_node(document, node, children[i], has_own_weights, added);
    }
    write_loose_nodes(document, additions);
    if (needs_common_root(scene)) {
        write_node(document, {.name = scene.name, .is_helper = true}, tops);
        tops = {count + static_cast<NodeIndex>(additions.loose_nodes.size())};
    }
    for (const Skin& skin : scene.skins) write_skin(document, skin, numbers);

    JsonWriter& json = document.begin("scenes").json.member("name", scene.name);
    if (!tops.empty()) json.key("nodes").array(tops);
    write_extras(json, extras.members_of(no_node));
    json.end_object();
}

} // namespace unprefab
