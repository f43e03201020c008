#pragma once

#include "assets/avatar/body.hpp"

namespace unprefab {

/// One frame of a humanoid clip, with the muscles as rotations.
struct HumanPose {
    /// The centre of mass, in units of the Avatar's scale, and the body's turn from its T-pose.
    Vec3 position{0, 1, 0};
    Quat rotation{1, 0, 0, 0};
    /// Each bone's swing and twist, in the frame of its muscles.
    PerBone<Quat> turns{Quat(1, 0, 0, 0)};
    /// An angle about its own axis that a limb's bone turns by without moving the next: it spreads a twist out.
    PerBone<float> rolls;

    /// With left and right exchanged.
    HumanPose mirrored() const;
};

/// The value of each curve of a humanoid clip.
using Muscles = std::array<float, human_curve_count>;

HumanPose pose_from_muscles(const HumanAvatar& avatar, const Muscles& muscles);

Quat twist_by(float angle);

/// The Avatar's skeleton in that pose: the local transform of each node.
std::vector<Transform> apply_pose(const HumanAvatar& avatar, const HumanPose& pose);

} // namespace unprefab
