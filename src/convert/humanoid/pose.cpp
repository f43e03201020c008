#include "convert/humanoid/pose.hpp"

#include <glm/gtc/quaternion.hpp>

#include <span>

namespace unprefab {
namespace {

using enum HumanBone;

constexpr HumanBone limb_bones[] = {left_upper_leg, right_upper_leg, left_lower_leg, right_lower_leg,
                                    left_upper_arm, right_upper_arm, left_lower_arm, right_lower_arm};

/// A bone that an Avatar may lack, and the one that turns in its place.
constexpr std::pair<HumanBone, HumanBone> stand_ins[] = {{upper_chest, chest},
                                                         {chest, spine},
                                                         {neck, head},
                                                         {left_shoulder, left_upper_arm},
                                                         {right_shoulder, right_upper_arm}};

/// `limits` are an Avatar's axes or a bone's traits.
template <class Limits>
Vec3 muscle_angles(HumanBone bone, const Limits& limits, const Muscles& muscles) {
    Vec3 angles(0);
    for (int axis = 0; axis < 3; ++axis) {
        const size_t curve = traits_of(bone).curves[axis];
        // Muscles go past their limits in real clips, and Unity follows them there.
        const float muscle = curve == 0 ? 0 : muscles[curve];
        angles[axis] = limits.sign[axis] * muscle * (muscle > 0 ? limits.max[axis] : -limits.min[axis]);
    }
    return angles;
}

} // namespace

Quat twist_by(float angle) {
    return glm::angleAxis(angle, Vec3(1, 0, 0));
}

HumanPose HumanPose::mirrored() const {
    HumanPose result{position * Vec3(-1, 1, 1), Quat(rotation.w, rotation.x, -rotation.y, -rotation.z)};
    for (const HumanBone bone : human_bones()) {
        const Quat turn = turns[opposite_of(bone)];
        // Which axis of a bone's frame keeps its sense follows from the direction that the frame was built on.
        result.turns[bone] = traits_of(bone).reference.x != 0 ? Quat(turn.w, -turn.x, -turn.y, turn.z)
                                                              : Quat(turn.w, -turn.x, turn.y, -turn.z);
        result.rolls[bone] = -rolls[opposite_of(bone)];
    }
    return result;
}

HumanPose pose_from_muscles(const HumanAvatar& avatar, const Muscles& muscles) {
    PerBone<Vec3> angles;
    for (const HumanBone bone : human_bones())
        angles[bone] = avatar.has(bone) ? muscle_angles(bone, avatar.axes[bone], muscles)
                                        : muscle_angles(bone, traits_of(bone), muscles);
    for (const auto& [bone, stand_in] : stand_ins)
        if (!avatar.has(bone)) angles[stand_in] += angles[bone];

    const std::span root = std::span(muscles).subspan(root_curve);
    HumanPose pose{{root[0], root[1], root[2]}, glm::normalize(Quat(root[6], root[3], root[4], root[5]))};
    for (const HumanBone bone : human_bones()) {
        const Vec3 angle = angles[bone];
        const Quat swing = glm::normalize(Quat(1, 0, std::tan(angle.y / 2), std::tan(angle.z / 2)));
        pose.turns[bone] = swing * twist_by(angle.x);
        pose.rolls[bone] = (avatar.axes[bone].twist_share - 1) * angle.x;
    }
    return pose;
}

std::vector<Transform> apply_pose(const HumanAvatar& avatar, const HumanPose& pose) {
    std::vector<Transform> locals;
    locals.reserve(avatar.skeleton.size());
    for (const HumanAvatar::Node& node : avatar.skeleton) locals.push_back(node.local);
    for (const HumanBone bone : human_bones())
        if (bone != hips && avatar.has(bone))
            locals[avatar.nodes[bone]].rotation =
                avatar.axes[bone].pre * pose.turns[bone] * glm::inverse(avatar.axes[bone].post);

    for (const HumanBone bone : limb_bones) {
        const Quat post = avatar.axes[bone].post;
        const Quat roll = post * twist_by(pose.rolls[bone]) * glm::inverse(post);
        locals[avatar.nodes[bone]].rotation *= roll;
        const uint32_t next = avatar.nodes[*next_bone(avatar, bone)];
        Quat between(1, 0, 0, 0);
        for (uint32_t node = avatar.skeleton[next].parent; node != avatar.nodes[bone] && node != 0;
             node = avatar.skeleton[node].parent)
            between = locals[node].rotation * between;
        locals[next].rotation = glm::inverse(roll * between) * between * locals[next].rotation;
    }

    const std::vector<Placement> placements = placements_of(avatar.skeleton, locals);
    const PerBone<Placement> bones = bones_among(placements, avatar.nodes);
    const Quat turn = pose.rotation * avatar.body_rotation * glm::inverse(body_frame(bones));
    const Vec3 position =
        (avatar.scale * pose.position) + (turn * (bones[hips].position() - centre_of_mass(avatar, bones)));
    const Placement& parent = placements[avatar.skeleton[avatar.nodes[hips]].parent];
    locals[avatar.nodes[hips]].position = glm::inverse(parent.matrix) * Vec4(position, 1);
    locals[avatar.nodes[hips]].rotation = glm::inverse(parent.rotation) * turn * bones[hips].rotation;
    return locals;
}

} // namespace unprefab
