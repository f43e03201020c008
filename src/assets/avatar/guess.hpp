#pragma once

#include "assets/avatar.hpp"

namespace unprefab {

/// Maps the nodes of a skeleton, which is in depth-first order, by their names and positions. It may miss any bone.
PerBone<uint32_t> guess_bone_map(std::span<const HumanAvatar::Node> skeleton);

/// Stands the body upright on the ground, and straightens the limbs and fingers that are far from a T-pose.
void enforce_t_pose(HumanAvatar& avatar);

} // namespace unprefab
