#include "destinations/godot/nodes/skeletons.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "convert/source_paths.hpp"
#include "destinations/godot/layout/bones.hpp"
#include "storage/portable_path.hpp"

namespace unprefab::godot {
namespace {

ResourcePtr skin_resource(const Builder& builder, const Skin& skin, NodeIndex host) {
    const Skeleton& skeleton = builder.plan.skeletons.at(host);
    Properties properties;
    properties.set("bind_count", skin.joints.size());
    for (size_t i = 0; i < skin.joints.size(); ++i) {
        const NodeIndex node = bone_of_joint(builder.scene, skin, skin.joints[i]);
        const std::optional<uint32_t> bone = builder.plan[node].bone;
        const Mat4& bind = skin.inverse_bind_matrices[i];
        properties
            .set(fmt::format("bind/{}/name", i), Variant::name(bone ? skeleton.names[*bone] : skeleton.names.back()))
            .set(fmt::format("bind/{}/pose", i), bone ? bind : builder.plan.relative(host, skin.joints[i]) * bind);
    }
    return embedded_resource("Skin", std::move(properties));
}

/// Godot counts a thumb's bones from one nearer the wrist.
std::string profile_name(std::string name) {
    std::erase(name, ' ');
    constexpr std::pair<std::string_view, std::string_view> thumbs[] = {{"ThumbProximal", "ThumbMetacarpal"},
                                                                        {"ThumbIntermediate", "ThumbProximal"}};
    for (const auto& [unity, godot] : thumbs)
        if (name.ends_with(unity)) return name.replace(name.size() - unity.size(), unity.size(), godot);
    return name;
}

void set_bone_map(Builder& builder, const Humanoid& humanoid) {
    Properties properties;
    properties.set("profile", embedded_resource("SkeletonProfileHumanoid", {}));
    const Skeleton* skeleton = nullptr;
    Stamp stamp;
    for (const Humanoid::Bone& bone : humanoid.bones) {
        const ObjectPlan& plan = builder.plan[bone.node];
        if (!plan.bone) continue;
        if (!skeleton) skeleton = &builder.plan.skeletons.at(plan.host);
        if (skeleton != &builder.plan.skeletons.at(plan.host)) continue;
        properties.set("bone_map/" + profile_name(bone.name), Variant::name(skeleton->names[*plan.bone]));
        stamp.add(bone.name).add(skeleton->names[*plan.bone]);
    }
    if (!skeleton)
        return builder.inform(Code::not_converted, humanoid.node,
                              "a humanoid without a skinned mesh has no skeleton, and so no BoneMap");
    // Characters with the same bones share it, so it is named after those.
    const std::string path =
        fmt::format("bone_maps/{}-{:06x}.tres", portable_name(skeleton->names.front()), stamp.value >> 40);
    builder.properties(skeleton->node)
        .replace("metadata/bone_map", builder.project.save(without_leading_dots(path), "BoneMap", properties));
}

} // namespace

void add_skeleton(Builder& builder, NodeIndex host) {
    const auto found = builder.plan.skeletons.find(host);
    if (found == builder.plan.skeletons.end()) return;
    Skeleton& skeleton = found->second;
    TreeNode node{host == no_node ? no_object_number : builder.scene.nodes[host].object, Role::skeleton, "Skeleton3D",
                  "Skeleton3D"};
    Stamp structure;
    for (size_t i = 0; i < skeleton.bones.size(); ++i) {
        const NodeIndex bone = skeleton.bones[i];
        const Transform rest = bone == host ? Transform() : builder.scene.nodes[bone].local;
        int64_t parent = -1;
        if (bone != host)
            if (const std::optional<uint32_t>& above = builder.plan[builder.scene.nodes[bone].parent].bone)
                parent = *above;
        const std::string prefix = fmt::format("bones/{}/", i);
        node.properties.set(prefix + "name", Variant::string(skeleton.names[i]))
            .set(prefix + "parent", parent)
            .set(prefix + "rest", rest.matrix())
            .set(prefix + "position", rest.position, Vec3(0))
            .set(prefix + "rotation", glm::normalize(rest.rotation), Quat(1, 0, 0, 0))
            .set(prefix + "scale", rest.scale, Vec3(1));
        structure.add(skeleton.names[i]).add(static_cast<uint32_t>(parent));
    }
    node.structure = structure.value;
    skeleton.node = builder.add(builder.node_of(host), std::move(node), {host});
}

void add_skin_followers(Builder& builder) {
    builder.for_each_part(Part::Kind::mesh, [&](NodeIndex, const Part& part) {
        const std::optional<uint32_t> skin = builder.scene.nodes[part.node].skin;
        if (!skin) return;
        const NodeIndex host = builder.plan.hosts[*skin];
        const TreeIndex parent = builder.tree.nodes[part.tree_node].parent;
        if (parent == no_tree_node || !builder.plan.can_move_apart(builder.frame_of(parent).anchor, host)) return;
        builder.add_follower(builder.plan.skeletons.at(host).node, part.tree_node);
        builder.properties(part.tree_node).set("top_level", true, false);
        builder.tree.nodes[part.tree_node].transform = builder.plan.relative(no_node, host);
    });
}

void set_skins(Builder& builder) {
    builder.for_each_part(Part::Kind::mesh, [&](NodeIndex, const Part& part) {
        const std::optional<uint32_t> skin = builder.scene.nodes[part.node].skin;
        if (!skin) return;
        const NodeIndex host = builder.plan.hosts[*skin];
        builder.properties(part.tree_node)
            .set("skin", skin_resource(builder, builder.scene.skins[*skin], host))
            .set("skeleton",
                 Variant::node_path(builder.tree.path(part.tree_node, builder.plan.skeletons.at(host).node)),
                 Variant::node_path(""));
    });
    for (const Humanoid& humanoid : builder.scene.humanoids) set_bone_map(builder, humanoid);
}

} // namespace unprefab::godot
