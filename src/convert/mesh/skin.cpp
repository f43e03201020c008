#include "convert/mesh/skin.hpp"

#include <algorithm>
#include <unordered_set>

namespace unprefab {
namespace {

/// The object of that name that is nearest to the renderer, within its prefab instance.
ObjectIndex bone_named(const Hierarchy& hierarchy, ObjectIndex renderer, std::string_view name) {
    for (ObjectIndex around = renderer; around != no_object; around = hierarchy[around].parent) {
        for (ObjectIndex object = around; object < hierarchy[around].subtree_end; ++object)
            if (hierarchy[object].name == name) return object;
        if (hierarchy[around].prefab) break;
    }
    return no_object;
}

std::vector<ObjectIndex> find_bones(const SceneBuilder& builder, const Draw& draw) {
    if (draw.only_bone != no_object) return {draw.only_bone};
    const Component& renderer = *draw.renderer;
    const Value references = renderer.fields["m_Bones"];
    std::vector<ObjectIndex> bones(draw.mesh->geometry.bind_poses.size());
    for (size_t i = 0; i < bones.size(); ++i) {
        bones[i] = builder.hierarchy.object_at(renderer, references.at(i));
        if (bones[i] != no_object || i >= draw.mesh->bone_names.size()) continue;
        bones[i] = bone_named(builder.hierarchy, renderer.owner, draw.mesh->bone_names[i]);
        if (bones[i] != no_object)
            builder.inform(Code::repaired, renderer.owner,
                           "a bone reference is missing, so the model's own bone stands in");
    }
    return bones;
}

/// Holds its vertices where the mesh has them.
NodeIndex add_resting_joint(SceneBuilder& builder, const Draw& draw, size_t bone) {
    const MeshData& mesh = *draw.mesh;
    const ObjectIndex owner = draw.renderer->owner;
    const bool is_used = std::ranges::any_of(mesh.geometry.skin, [&](const SkinWeights& vertex) {
        for (size_t i = 0; i < vertex.joints.size(); ++i)
            if (vertex.joints[i] == bone && vertex.weights[i] > 0) return true;
        return false;
    });
    if (is_used) builder.warn(Code::repaired, owner, "a bone is missing, so its vertices stay in their rest pose");
    return builder.add_helper(owner,
                              bone < mesh.bone_names.size() ? mesh.bone_names[bone] : fmt::format("bone {}", bone));
}

bool is_ancestor_of_all(const Scene& scene, NodeIndex ancestor, std::span<const NodeIndex> joints) {
    return std::ranges::all_of(joints, [&](NodeIndex joint) {
        while (joint != no_node && joint != ancestor) joint = scene.nodes[joint].parent;
        return joint != no_node;
    });
}

} // namespace

std::optional<uint32_t> convert_skin(SceneBuilder& builder, const Draw& draw) {
    const Component& renderer = *draw.renderer;
    const Geometry& geometry = draw.mesh->geometry;
    if (renderer.class_id != ClassId::skinned_mesh_renderer || geometry.skin.empty()) return std::nullopt;
    const std::vector<ObjectIndex> bones = find_bones(builder, draw);
    if (std::ranges::count(bones, no_object) == std::ssize(bones)) {
        builder.warn(Code::approximated, renderer.owner,
                     "a skinned mesh has none of its bones, so it is rigid, in its rest pose");
        return std::nullopt;
    }

    Skin skin{.inverse_bind_matrices = geometry.bind_poses};
    std::unordered_set<ObjectIndex> taken;
    for (size_t i = 0; i < bones.size(); ++i) {
        if (bones[i] == no_object) {
            skin.joints.push_back(add_resting_joint(builder, draw, i));
            skin.inverse_bind_matrices[i] = Mat4(1);
            continue;
        }
        builder.keep_node(bones[i]);
        // glTF lets a node be a joint of one skin only once.
        const bool is_first_use = taken.insert(bones[i]).second;
        skin.joints.push_back(is_first_use ? bones[i] : builder.add_helper(bones[i], builder.hierarchy[bones[i]].name));
    }
    const ObjectIndex root_bone = builder.hierarchy.object_at(renderer, renderer.fields["m_RootBone"]);
    if (root_bone != no_object && is_ancestor_of_all(builder.scene, root_bone, skin.joints)) skin.skeleton = root_bone;
    builder.scene.skins.push_back(std::move(skin));
    return builder.scene.skins.size() - 1;
}

} // namespace unprefab
