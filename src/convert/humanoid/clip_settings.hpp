#pragma once

#include "convert/humanoid/pose.hpp"

#include <functional>

namespace unprefab {

struct Clip;

/// The pose at a time.
using Poses = std::function<HumanPose(float)>;

bool plays_mirrored(const Clip& clip);

/// Whether a humanoid clip is mirrored, or has a setting that `with_clip_settings` applies.
bool settings_change_poses(const Clip& clip);

/// Applies Loop Pose, Cycle Offset and the root's offsets, which Unity leaves out of a clip's curves.
Poses with_clip_settings(const Clip& clip, Poses poses, bool keeps_root_motion);

} // namespace unprefab
