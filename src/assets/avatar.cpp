#include "assets/avatar.hpp"

#include "assets/avatar/body.hpp"
#include "assets/avatar/guess.hpp"
#include "assets/fields.hpp"
#include "assets/model/import_settings.hpp"
#include "assets/model/model.hpp"
#include "assets/model/model_hierarchy.hpp"
#include "base/text.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace unprefab {
namespace {

using enum HumanBone;
constexpr uint32_t unmapped = HumanAvatar::unmapped;

struct TwistField {
    HumanBone left_bone;
    std::string_view in_meta;
    std::string_view in_object;
};

constexpr TwistField twist_fields[] = {{left_upper_arm, "armTwist", "m_ArmTwist"},
                                       {left_lower_arm, "foreArmTwist", "m_ForeArmTwist"},
                                       {left_upper_leg, "upperLegTwist", "m_UpperLegTwist"},
                                       {left_lower_leg, "legTwist", "m_LegTwist"}};

void read_twist_shares(HumanAvatar& avatar, Value fields) {
    for (const TwistField& field : twist_fields)
        for (const HumanBone bone : {field.left_bone, opposite_of(field.left_bone)})
            avatar.axes[bone].twist_share = fields[field.in_meta].or_else(fields[field.in_object]).real(0.5F);
}

/// Checks the map, drops the nodes that no human bone hangs on, and shares out the mass.
void check_and_prune_bones(HumanAvatar& avatar) {
    const auto require = [&](HumanBone bone) {
        if (!avatar.has(bone))
            fail(Code::unsupported, "the humanoid Avatar has no {} bone; map it in Unity's Rig tab", name_of(bone));
    };
    // A map that was guessed starts from these, and lacks the others for want of one of them.
    std::ranges::for_each(std::array{left_hand, right_hand, left_foot, right_foot, head}, require);
    std::vector<bool> is_needed(avatar.skeleton.size());
    for (const HumanBone bone : human_bones()) {
        // The root is the Animator's own object, and a node stands for one bone at most.
        if (avatar.nodes[bone] == 0 || std::ranges::count(avatar.nodes.items, avatar.nodes[bone]) > 1)
            avatar.nodes[bone] = unmapped;
        if (is_required(bone)) require(bone);
        for (uint32_t node = avatar.nodes[bone]; node != unmapped; node = avatar.skeleton[node].parent)
            is_needed[node] = true;
        avatar.masses[avatar.has(bone) ? bone : mapped_parent(avatar, bone)] += traits_of(bone).mass;
    }
    std::vector<uint32_t> indices(avatar.skeleton.size());
    std::vector<HumanAvatar::Node> kept;
    for (size_t node = 0; node < indices.size(); ++node) {
        if (!is_needed[node]) continue;
        indices[node] = kept.size();
        kept.push_back(std::move(avatar.skeleton[node]));
        if (node != 0) kept.back().parent = indices[kept.back().parent];
    }
    avatar.skeleton = std::move(kept);
    for (uint32_t& node : avatar.nodes.items)
        if (node != unmapped) node = indices[node];
}

Transform built_pose(Value poses, size_t node) {
    return xform_of(poses["data"]["m_X"].at(node));
}

/// The human skeleton starts at the parent of the hips, and has the hips in the model's space. The nodes from the root
/// down to that parent come from the whole skeleton, and lead the result.
std::vector<HumanAvatar::Node> built_skeleton(Value fields) {
    const Value constant = fields["m_Avatar"];
    const Value human = constant["m_Human"]["data"];
    const Value whole = constant["m_AvatarSkeleton"]["data"];
    std::map<uint32_t, std::string_view> paths;
    for (const auto& [hash, path] : fields["m_TOS"].entries()) paths.emplace(hash.integer(), path.text());
    const auto hashes = whole["m_ID"].numbers<uint32_t>();
    const auto indices = constant["m_HumanSkeletonIndexArray"].numbers<uint32_t>();
    const Value nodes = human["m_Skeleton"]["data"]["m_Node"];
    const auto parent_in = [](Value list, size_t node) {
        return static_cast<uint32_t>(list.at(node)["m_ParentId"].integer(-1));
    };
    for (size_t node = 0; node < nodes.size(); ++node)
        if (node >= indices.size() || indices[node] >= hashes.size() || (node != 0 && parent_in(nodes, node) >= node))
            fail(Code::damaged, "node {} of the Avatar's human skeleton has no place in its whole skeleton", node);

    std::vector<HumanAvatar::Node> skeleton;
    const auto add = [&](uint32_t index, uint32_t parent, const Transform& local) {
        skeleton.push_back({std::string(file_name_of(paths[hashes[index]])), parent, local});
    };
    std::vector<uint32_t> chain{indices[0]};
    while (parent_in(whole["m_Node"], chain.back()) < chain.back())
        chain.push_back(parent_in(whole["m_Node"], chain.back()));
    std::ranges::reverse(chain);
    for (const uint32_t index : chain)
        add(index, skeleton.empty() ? unmapped : skeleton.size() - 1,
            built_pose(constant["m_AvatarSkeletonPose"], index));
    skeleton[0].local.position = Vec3(0);

    const auto top = static_cast<uint32_t>(skeleton.size() - 1);
    const Mat4 to_top =
        glm::inverse(placements_of(skeleton)[top].matrix) * built_pose(human["m_SkeletonPose"], 0).matrix();
    for (size_t node = 1; node < nodes.size(); ++node) {
        const uint32_t parent = parent_in(nodes, node);
        const Transform local = built_pose(human["m_SkeletonPose"], node);
        add(indices[node], top + parent, parent == 0 ? Transform::of(to_top * local.matrix()) : local);
    }
    return skeleton;
}

std::shared_ptr<HumanAvatar> read_built(Value fields) {
    const Value human = fields["m_Avatar"]["m_Human"]["data"];
    const Value skeleton = human["m_Skeleton"]["data"];
    if (skeleton["m_Node"].size() == 0) return nullptr;
    auto avatar = std::make_shared<HumanAvatar>();
    avatar->skeleton = built_skeleton(fields);

    auto nodes = human["m_HumanBoneIndex"].numbers<uint32_t>();
    // The upper chest came with Unity 5.6.
    if (nodes.size() == body_bone_count - 1) nodes.insert(nodes.begin() + static_cast<int>(upper_chest), unmapped);
    nodes.resize(body_bone_count, unmapped);
    for (const std::string_view hand : {"m_LeftHand", "m_RightHand"}) {
        auto fingers = human[hand]["data"]["m_HandBoneIndex"].numbers<uint32_t>();
        fingers.resize(bones_per_hand, unmapped);
        nodes.insert(nodes.end(), fingers.begin(), fingers.end());
    }
    for (const HumanBone bone : human_bones()) {
        const uint32_t node = nodes[static_cast<size_t>(bone)];
        if (node >= skeleton["m_Node"].size()) continue;
        avatar->nodes[bone] = node + (avatar->skeleton.size() - skeleton["m_Node"].size());
        const Value axes = skeleton["m_AxesArray"].at(skeleton["m_Node"].at(node)["m_AxesId"].integer());
        avatar->axes[bone] = {quat_of(axes["m_PreQ"]), quat_of(axes["m_PostQ"]), vec3_of(axes["m_Sgn"], Vec3(1)),
                              vec3_of(axes["m_Limit"]["m_Min"]), vec3_of(axes["m_Limit"]["m_Max"])};
    }
    check_and_prune_bones(*avatar);
    read_twist_shares(*avatar, human);
    avatar->scale = human["m_Scale"].real(1);
    avatar->body_rotation = quat_of(human["m_RootX"]["q"]);
    return avatar;
}

/// The rotation whose x axis is the bone's twist axis in the T-pose.
Quat bone_frame(const HumanAvatar& avatar, const PerBone<Placement>& bones, HumanBone bone) {
    const BoneTraits& traits = traits_of(bone);
    Vec3 aim = traits.aim;
    if (aim == Vec3(0)) {
        const std::optional<HumanBone> next = next_bone(avatar, bone);
        aim = bones[next.value_or(bone)].position() - bones[next ? bone : mapped_parent(avatar, bone)].position();
    }
    const Vec3 x = glm::normalize(aim);
    const Vec3 y = glm::normalize(glm::cross(traits.reference, x));
    // Two joints at one position give no direction.
    return is_finite(y) ? glm::quat_cast(Mat3(x, y, glm::cross(x, y))) : bones[bone].rotation;
}

void work_out_axes(HumanAvatar& avatar) {
    const std::vector<Placement> placements = placements_of(avatar.skeleton);
    const PerBone<Placement> bones = bones_among(placements, avatar.nodes);
    for (const HumanBone bone : human_bones()) {
        if (!avatar.has(bone)) continue;
        const BoneTraits& traits = traits_of(bone);
        const Quat frame = bone_frame(avatar, bones, bone);
        const Quat parent = placements[avatar.skeleton[avatar.nodes[bone]].parent].rotation;
        avatar.axes[bone] = {glm::inverse(parent) * traits.neutral * frame, glm::inverse(bones[bone].rotation) * frame,
                             traits.sign, traits.min, traits.max};
    }
    avatar.scale = centre_of_mass(avatar, bones).y;
    avatar.body_rotation = body_frame(bones);
}

void read_description(HumanAvatar& avatar, Value description) {
    std::map<std::string_view, uint32_t> indices;
    for (uint32_t node = 1; node < avatar.skeleton.size(); ++node) indices.emplace(avatar.skeleton[node].name, node);
    const Value poses = description["skeleton"];
    for (size_t entry = 0; entry < poses.size(); ++entry) {
        const Value pose = poses.at(entry);
        const auto found = indices.find(pose["name"].text());
        // The first entry is the root, under the name that the file once had.
        if (found == indices.end() && entry != 0) continue;
        avatar.skeleton[found == indices.end() ? 0 : found->second].local = {
            vec3_of(pose["position"]), quat_of(pose["rotation"]), vec3_of(pose["scale"], Vec3(1))};
    }
    avatar.skeleton[0].local.position = Vec3(0);
    for (const Value entry : description["human"]) {
        const std::optional<HumanBone> bone = human_bone_named(entry["humanName"].text());
        const auto found = indices.find(entry["boneName"].text());
        if (bone && found != indices.end()) avatar.nodes[*bone] = found->second;
    }
}

void read_custom_limits(HumanAvatar& avatar, Value description) {
    for (const Value entry : description["human"]) {
        const std::optional<HumanBone> bone = human_bone_named(entry["humanName"].text());
        if (!bone || !entry["limit"]["modified"].flag()) continue;
        avatar.axes[*bone].min = glm::radians(vec3_of(entry["limit"]["min"]));
        avatar.axes[*bone].max = glm::radians(vec3_of(entry["limit"]["max"]));
    }
}

std::shared_ptr<HumanAvatar> read_model(const Library& library, const Asset& asset, const Model& model) {
    if (model.settings().animation_type != AnimationType::humanoid) return nullptr;
    const Value description = model.settings().importer["humanDescription"];
    auto avatar = std::make_shared<HumanAvatar>();
    for (const ModelNode& node : model.hierarchy().nodes)
        avatar->skeleton.push_back({node.name, node.parent, node.local});
    read_description(*avatar, description);
    if (description["human"].size() == 0) {
        avatar->nodes = guess_bone_map(avatar->skeleton);
        library.report().warn(Code::approximated, {asset.source},
                              "the .meta maps no human bones, so they were found by their names and places");
    }
    check_and_prune_bones(*avatar);
    if (description["skeleton"].size() == 0) {
        enforce_t_pose(*avatar);
        library.report().warn(Code::approximated, {asset.source},
                              "the .meta holds no T-pose, so one was made from the pose that the model stands in");
    }
    work_out_axes(*avatar);
    read_custom_limits(*avatar, description);
    read_twist_shares(*avatar, description);
    return avatar;
}

} // namespace

std::shared_ptr<const HumanAvatar> load_avatar(const Library& library, ObjectKey key) {
    return in_file(key.asset->source, [&] {
        const Model* model = library.model(*key.asset);
        return model ? read_model(library, *key.asset, *model) : read_built(library.read(key).fields);
    });
}

std::optional<ObjectKey> avatar_of_model(const Library& library, const Asset& model) {
    const ImportSettings settings = ImportSettings::of(library.importer(model));
    if (settings.animation_type != AnimationType::humanoid) return std::nullopt;
    // A model that copies an Avatar keeps a copy of its description, which serves when the original is absent.
    const Value original = settings.importer["lastHumanDescriptionAvatarSource"];
    if (settings.avatar == AvatarSetup::copy && library.find(Reference::of(original).guid))
        return library.resolve(model, original);
    return ObjectKey{&model, Model::avatar_id};
}

} // namespace unprefab
