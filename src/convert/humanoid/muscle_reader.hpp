#pragma once

#include "convert/humanoid/pose.hpp"

namespace unprefab {

/// Reads the poses of an Avatar's bones as the curves that Unity makes of them on import.
class MuscleReader {
public:
    explicit MuscleReader(HumanAvatar avatar);

    Muscles operator()(const PerBone<Placement>& bones) const;

private:
    /// Where `next` has its neutral pose, in the frame of the muscles of the bone above it.
    Quat joint_of(HumanBone next) const;
    /// Turns the bone above `next` about its own axis, and leaves `next` where it is.
    void roll_above(PerBone<Quat>& turns, HumanBone next, float angle) const;
    void fit_limb_to_muscles(PerBone<Quat>& turns, HumanBone end) const;
    void add_root(Muscles& muscles, const Placement& wanted) const;

    HumanAvatar avatar_;
    /// The T-pose.
    std::vector<Placement> rest_;
    /// The nearest human bone above each in the skeleton.
    PerBone<HumanBone> bases_;
};

} // namespace unprefab
