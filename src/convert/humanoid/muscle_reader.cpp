#include "convert/humanoid/muscle_reader.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace unprefab {
namespace {

using enum HumanBone;

float twist_of(Quat turn) {
    return turn.w < 0 ? twist_of(-turn) : 2 * std::atan2(turn.x, turn.w);
}

/// The twist, and the swing about y and z, that make up a turn.
Vec3 angles_of(Quat turn) {
    const float twist = twist_of(turn);
    const Quat swing = turn * twist_by(-twist);
    const float side = swing.w < 0 ? -1 : 1;
    return {twist, 2 * std::atan2(side * swing.y, side * swing.w), 2 * std::atan2(side * swing.z, side * swing.w)};
}

Vec3 muscles_of(const HumanAvatar::Axes& axes, Vec3 angles) {
    Vec3 muscles = angles * axes.sign;
    for (int axis = 0; axis < 3; ++axis) {
        const float limit = muscles[axis] > 0 ? axes.max[axis] : -axes.min[axis];
        muscles[axis] = limit > 0 ? muscles[axis] / limit : 0;
    }
    return muscles;
}

} // namespace

MuscleReader::MuscleReader(HumanAvatar avatar) : avatar_(std::move(avatar)), rest_(placements_of(avatar_.skeleton)) {
    for (const HumanBone bone : human_bones()) {
        if (!avatar_.has(bone)) continue;
        for (uint32_t above = avatar_.skeleton[avatar_.nodes[bone]].parent; above != HumanAvatar::unmapped;
             above = avatar_.skeleton[above].parent) {
            const auto found = std::ranges::find(avatar_.nodes.items, above) - avatar_.nodes.items.begin();
            if (found == human_bone_count) continue;
            bases_[bone] = HumanBone(found);
            break;
        }
    }
}

Quat MuscleReader::joint_of(HumanBone next) const {
    const HumanBone bone = bases_[next];
    return glm::inverse(rest_[avatar_.nodes[bone]].rotation * avatar_.axes[bone].post) *
           rest_[avatar_.skeleton[avatar_.nodes[next]].parent].rotation * avatar_.axes[next].pre;
}

void MuscleReader::roll_above(PerBone<Quat>& turns, HumanBone next, float angle) const {
    const Quat joint = joint_of(next);
    turns[bases_[next]] *= twist_by(angle);
    turns[next] = glm::inverse(joint) * twist_by(-angle) * joint * turns[next];
}

/// Shoulders, hands and feet have no muscle to twist them, and elbows and knees bend one way only. Rolling the long
/// bones makes up for that and moves no joint.
void MuscleReader::fit_limb_to_muscles(PerBone<Quat>& turns, HumanBone end) const {
    const HumanBone lower = parent_of(end);
    const HumanBone upper = parent_of(lower);
    if (const HumanBone base = bases_[upper]; base == left_shoulder || base == right_shoulder)
        roll_above(turns, upper, -twist_of(turns[base]));

    // These few steps leave a nearly straight limb, whose bend has no clear direction, about where Unity leaves it.
    constexpr int steps = 10;
    const Vec3 along(1, 0, 0);
    const Quat hinge = joint_of(lower);
    const float rate = glm::dot(hinge * Vec3(0, 0, 1), glm::cross(along, hinge * along)) > 0 ? -0.5F : 0.5F;
    for (int step = 0; step < steps; ++step) roll_above(turns, lower, rate * angles_of(turns[lower]).y);

    const float by_half_turn = (Quat(0, glm::inverse(joint_of(end)) * along) * turns[end]).x;
    roll_above(turns, end, twist_of(Quat(by_half_turn, turns[end].x, 0, 0)));
}

/// It is that of the body as the muscles pose it, with its hips where the take has them. That body differs from the
/// take's where nodes between the human bones move.
void MuscleReader::add_root(Muscles& muscles, const Placement& wanted) const {
    // With these muscles the centre of mass is at the origin and the body is not turned.
    const std::vector<Transform> locals = apply_pose(avatar_, pose_from_muscles(avatar_, muscles));
    const Placement posed = rest_[avatar_.skeleton[avatar_.nodes[hips]].parent].child(locals[avatar_.nodes[hips]]);
    const Quat turn = wanted.rotation * glm::inverse(posed.rotation);
    const Vec3 centre = (wanted.position() - (turn * posed.position())) / avatar_.scale;
    std::ranges::copy(std::array{centre.x, centre.y, centre.z, turn.x, turn.y, turn.z, turn.w}, &muscles[root_curve]);
}

Muscles MuscleReader::operator()(const PerBone<Placement>& bones) const {
    PerBone<Quat> turns{Quat(1, 0, 0, 0)};
    for (const HumanBone bone : human_bones()) {
        if (bone == hips || !avatar_.has(bone)) continue;
        // Going by whole rotations takes in those of the nodes between.
        const HumanBone base = bases_[bone];
        const Quat base_turn = bones[base].rotation * glm::inverse(rest_[avatar_.nodes[base]].rotation);
        const Quat parent = base_turn * rest_[avatar_.skeleton[avatar_.nodes[bone]].parent].rotation;
        turns[bone] = glm::inverse(parent * avatar_.axes[bone].pre) * bones[bone].rotation * avatar_.axes[bone].post;
    }
    for (const HumanBone end : {left_foot, right_foot, left_hand, right_hand}) fit_limb_to_muscles(turns, end);

    Muscles muscles{};
    for (const HumanBone bone : human_bones()) {
        const Vec3 values = muscles_of(avatar_.axes[bone], angles_of(turns[bone]));
        for (int axis = 0; axis < 3; ++axis)
            if (const size_t curve = traits_of(bone).curves[axis]; curve != 0) muscles[curve] = values[axis];
    }
    add_root(muscles, bones[hips]);
    return muscles;
}

} // namespace unprefab
