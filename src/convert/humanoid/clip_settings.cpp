#include "convert/humanoid/clip_settings.hpp"

#include "assets/animation/clip.hpp"
#include "convert/safe_numbers.hpp"

#include <glm/gtc/quaternion.hpp>

namespace unprefab {
namespace {

/// A clip calls it `m_LoopBlend` and a .meta `loopBlend`.
Value setting(const Clip& clip, std::string name) {
    const Value own = clip.settings["m_" + name];
    name[0] += 'a' - 'A';
    return own.or_else(clip.settings[name]);
}

float number_setting(const Clip& clip, const char* name) {
    return finite_or_zero(setting(clip, name).real());
}

bool loops_pose(const Clip& clip) {
    return clip.loops && clip.duration > 0 && setting(clip, "LoopBlend").flag();
}

/// From 0 to 1.
float cycle_offset(const Clip& clip) {
    return clip.loops && clip.duration > 0 ? glm::fract(number_setting(clip, "CycleOffset")) : 0;
}

/// The part of a rotation that is about the vertical.
Quat heading_of(Quat rotation) {
    return glm::normalize(Quat(rotation.w, 0, rotation.y, 0));
}

Quat share_of_turn(Quat turn, float share) {
    return glm::slerp(Quat(1, 0, 0, 0), turn, share);
}

/// Spreads the difference between the last pose and the first over the clip. Of the root, what is not baked into the
/// pose is motion, and stays.
Poses looped(const Clip& clip, Poses poses) {
    const HumanPose first = poses(0);
    const HumanPose last = poses(clip.duration);
    const float across = setting(clip, "LoopBlendPositionXZ").flag();
    const Vec3 drift =
        (first.position - last.position) * Vec3(across, setting(clip, "LoopBlendPositionY").flag(), across);
    const Quat heading = heading_of(setting(clip, "LoopBlendOrientation").flag() ? first.rotation : last.rotation);
    const Quat wanted = heading * glm::inverse(heading_of(first.rotation)) * first.rotation;
    return [=, duration = clip.duration, poses = std::move(poses)](float time) {
        const float share = time / duration;
        HumanPose pose = poses(time);
        pose.position += drift * share;
        pose.rotation *= share_of_turn(glm::inverse(last.rotation) * wanted, share);
        for (const HumanBone bone : human_bones()) {
            pose.turns[bone] *= share_of_turn(glm::inverse(last.turns[bone]) * first.turns[bone], share);
            pose.rolls[bone] += (first.rolls[bone] - last.rolls[bone]) * share;
        }
        return pose;
    };
}

/// Starts later in the cycle and goes on into the next, from where the clip itself sets out.
Poses started_later(const Clip& clip, Poses poses) {
    const float offset = cycle_offset(clip);
    const HumanPose first = poses(0);
    const HumanPose last = poses(clip.duration);
    const Quat turn = heading_of(last.rotation) * glm::inverse(heading_of(first.rotation));
    const Quat back = glm::inverse(share_of_turn(turn, offset));
    const Vec3 skipped = glm::mix(first.position, last.position, offset);
    return [=, duration = clip.duration, poses = std::move(poses)](float time) {
        time += offset * duration;
        HumanPose pose = poses(time > duration ? time - duration : time);
        if (time > duration) {
            pose.position = last.position + (turn * (pose.position - first.position));
            pose.rotation = turn * pose.rotation;
        }
        pose.position = first.position + (back * (pose.position - skipped));
        pose.rotation = back * pose.rotation;
        return pose;
    };
}

/// Takes out the travel and the turning that Unity would hand to the Animator's object. Of travel that the clip bakes
/// into its pose, the sway stays.
Poses kept_in_place(const Clip& clip, Poses poses) {
    const Vec3 level(1, 0, 1);
    const bool keeps_sway = setting(clip, "LoopBlendPositionXZ").flag();
    const bool keeps_turning = setting(clip, "LoopBlendOrientation").flag();
    const HumanPose first = poses(0);
    const Vec3 start = first.position * level;
    const Vec3 speed = clip.duration > 0 ? ((poses(clip.duration).position * level) - start) / clip.duration : Vec3(0);
    const Vec3 spot = setting(clip, "KeepOriginalPositionXZ").flag() ? start : Vec3(0);
    const Quat facing = setting(clip, "KeepOriginalOrientation").flag() ? heading_of(first.rotation) : Quat(1, 0, 0, 0);
    return [=, poses = std::move(poses)](float time) {
        HumanPose pose = poses(time);
        pose.position += spot - (keeps_sway ? start + (speed * time) : pose.position * level);
        if (!keeps_turning) pose.rotation = facing * glm::inverse(heading_of(pose.rotation)) * pose.rotation;
        return pose;
    };
}

/// The offsets move the root under the body, so the body goes the other way.
Poses with_root_offsets(const Clip& clip, Poses poses) {
    const float angle = glm::radians(number_setting(clip, "OrientationOffsetY"));
    Quat turn = glm::angleAxis(-angle, Vec3(0, 1, 0));
    if (angle != 0 && !setting(clip, "KeepOriginalOrientation").flag())
        turn *= glm::inverse(heading_of(poses(0).rotation));
    return [turn, level = number_setting(clip, "Level"), poses = std::move(poses)](float time) {
        HumanPose pose = poses(time);
        pose.position = (turn * pose.position) - Vec3(0, level, 0);
        pose.rotation = turn * pose.rotation;
        return pose;
    };
}

bool has_root_offsets(const Clip& clip) {
    return number_setting(clip, "OrientationOffsetY") != 0 || number_setting(clip, "Level") != 0;
}

} // namespace

bool plays_mirrored(const Clip& clip) {
    return setting(clip, "Mirror").flag();
}

bool settings_change_poses(const Clip& clip) {
    return plays_mirrored(clip) || loops_pose(clip) || cycle_offset(clip) != 0 || has_root_offsets(clip);
}

Poses with_clip_settings(const Clip& clip, Poses poses, bool keeps_root_motion) {
    if (loops_pose(clip)) poses = looped(clip, std::move(poses));
    if (!keeps_root_motion) poses = kept_in_place(clip, std::move(poses));
    if (has_root_offsets(clip)) poses = with_root_offsets(clip, std::move(poses));
    if (cycle_offset(clip) != 0) poses = started_later(clip, std::move(poses));
    return poses;
}

} // namespace unprefab
