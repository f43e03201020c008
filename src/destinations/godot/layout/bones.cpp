#include "destinations/godot/layout/bones.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

class BoneFinder {
public:
    BoneFinder(const Scene& scene, Plan& plan) : scene_(scene), plan_(plan), is_bone_(scene.nodes.size()) {}

    void find() {
        plan_.hosts.assign(scene_.skins.size(), no_node);
        for_each_skin([&](NodeIndex mesh, uint32_t skin) { plan_.hosts[skin] = mark_bones(scene_.skins[skin], mesh); });
        for (NodeIndex node = 0; node < scene_.nodes.size(); ++node)
            if (is_bone_[node] || is_bare_child_of_bone(node)) add_bone(node);
        for_each_skin([&](NodeIndex, uint32_t skin) { settle_host(scene_.skins[skin], plan_.hosts[skin]); });
        for (auto& [host, skeleton] : plan_.skeletons) {
            NamePool pool(path_separators);
            for (const NodeIndex bone : skeleton.bones)
                skeleton.names.push_back(pool.add(bone == host ? "Origin" : scene_.nodes[bone].name));
        }
    }

private:
    template <class Visit>
    void for_each_skin(Visit visit) const {
        for (NodeIndex node = 0; node < scene_.nodes.size(); ++node)
            if (const auto skin = scene_.nodes[node].skin; skin && scene_.nodes[node].is_written) visit(node, *skin);
    }

    bool has_native_parts(NodeIndex node) const { return std::ranges::any_of(plan_[node].parts, &Part::is_native); }

    bool must_stay_node(NodeIndex node) const {
        return node == no_node || scene_.nodes[node].parent == no_node || plan_[node].starts_instance ||
               plan_[node].plays_clips;
    }

    /// Returns the node below which they lie.
    NodeIndex mark_bones(const Skin& skin, NodeIndex mesh) {
        std::vector<NodeIndex> bones;
        for (const NodeIndex joint : skin.joints)
            if (const NodeIndex bone = bone_of_joint(scene_, skin, joint); bone != no_node) bones.push_back(bone);
        if (bones.empty()) return scene_.nodes[mesh].parent;
        NodeIndex host = bones.front();
        for (const NodeIndex bone : bones) host = plan_.common_ancestor(host, bone);
        if (std::ranges::count(bones, host) != 0 && !must_stay_node(host)) host = scene_.nodes[host].parent;
        // An armature becomes a bone too, so that the skeleton stands beside the mesh and can take it in.
        while (!must_stay_node(host) && !has_native_parts(host) && plan_.common_ancestor(host, mesh) != host)
            host = scene_.nodes[host].parent;
        for (const NodeIndex bone : bones)
            for (NodeIndex node = bone; node != host && !is_bone_[node]; node = scene_.nodes[node].parent)
                is_bone_[node] = true;
        return host;
    }

    /// Such as the tip of a finger.
    bool is_bare_child_of_bone(NodeIndex index) const {
        const Node& node = scene_.nodes[index];
        return plan_[node.parent].bone && !node.is_helper && node.is_written && !has_native_parts(index) &&
               !must_stay_node(index) && plan_.came_together(node.object, scene_.nodes[node.parent].object);
    }

    void add_bone(NodeIndex node) {
        const NodeIndex parent = scene_.nodes[node].parent;
        ObjectPlan& bone = plan_[node];
        bone.host = plan_[parent].bone ? plan_[parent].host : parent;
        std::vector<NodeIndex>& bones = plan_.skeletons[bone.host].bones;
        bone.bone = bones.size();
        bones.push_back(node);
    }

    /// Another skin may have made a bone of it.
    void settle_host(const Skin& skin, NodeIndex& host) {
        if (plan_[host].bone) host = plan_[host].host;
        std::vector<NodeIndex>& bones = plan_.skeletons[host].bones;
        const bool needs_origin = std::ranges::any_of(
            skin.joints, [&](NodeIndex joint) { return !plan_[bone_of_joint(scene_, skin, joint)].bone; });
        if (needs_origin && (bones.empty() || bones.back() != host)) bones.push_back(host);
    }

    const Scene& scene_;
    Plan& plan_;
    std::vector<bool> is_bone_;
};

} // namespace

void find_bones(const Scene& scene, Plan& plan) {
    if (!scene.skins.empty()) BoneFinder(scene, plan).find();
}

NodeIndex bone_of_joint(const Scene& scene, const Skin& skin, NodeIndex joint) {
    const Node& node = scene.nodes[joint];
    if (!node.is_helper) return joint;
    return std::ranges::count(skin.joints, node.parent) != 0 ? node.parent : no_node;
}

} // namespace unprefab::godot
