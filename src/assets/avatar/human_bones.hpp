#pragma once

#include "base/math.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace unprefab {

/// In the order of a built Avatar. The fingers follow the jaw: see `finger_bone`.
enum class HumanBone : uint8_t {
    hips,
    left_upper_leg,
    right_upper_leg,
    left_lower_leg,
    right_lower_leg,
    left_foot,
    right_foot,
    spine,
    chest,
    upper_chest,
    neck,
    head,
    left_shoulder,
    right_shoulder,
    left_upper_arm,
    right_upper_arm,
    left_lower_arm,
    right_lower_arm,
    left_hand,
    right_hand,
    left_toes,
    right_toes,
    left_eye,
    right_eye,
    jaw,
};

constexpr size_t body_bone_count = 25;
constexpr size_t fingers_per_hand = 5;
constexpr size_t joints_per_finger = 3;
constexpr size_t bones_per_hand = fingers_per_hand * joints_per_finger;
constexpr size_t human_bone_count = body_bone_count + (2 * bones_per_hand);

/// Finger 0 is the thumb, and joint 0 the one at the hand.
constexpr HumanBone finger_bone(bool is_right, size_t finger, size_t joint) {
    return HumanBone(body_bone_count + (is_right ? bones_per_hand : 0) + (finger * joints_per_finger) + joint);
}

/// One T for each human bone.
template <class T>
struct PerBone {
    PerBone() = default;
    explicit PerBone(const T& value) { items.fill(value); }

    T& operator[](HumanBone bone) { return items[static_cast<size_t>(bone)]; }
    const T& operator[](HumanBone bone) const { return items[static_cast<size_t>(bone)]; }

    std::array<T, human_bone_count> items{};
};

/// Each comes after its parent.
const std::array<HumanBone, human_bone_count>& human_bones();

/// As Unity's HumanBodyBones spells it: `LeftUpperLeg`, `RightIndexProximal`.
std::string name_of(HumanBone bone);
/// Spaces and letter case do not count.
std::optional<HumanBone> human_bone_named(std::string_view name);

/// In a body that has every bone. The hips are their own parent.
HumanBone parent_of(HumanBone bone);
bool is_right(HumanBone bone);
/// The same bone on the other side, or the bone itself.
HumanBone opposite_of(HumanBone bone);
/// Every humanoid has it.
bool is_required(HumanBone bone);
inline bool is_finger(HumanBone bone) {
    return bone > HumanBone::jaw;
}

/// A humanoid clip's curves, numbered as a built binding's `attribute`: root and goals, then the muscles.
constexpr size_t human_curve_count = 137;
/// Position x, y, z, then rotation x, y, z, w.
constexpr size_t root_curve = 7;

/// What Unity holds true of a bone in every Avatar. Directions are in the space of a model in T-pose.
struct BoneTraits {
    /// For the x, y and z axis, the number of its muscle's curve; 0 where it has none.
    std::array<size_t, 3> curves{};
    /// The default limits, in radians.
    Vec3 min{0};
    Vec3 max{0};
    Vec3 sign{1};
    /// The bone's x axis; zero where that runs along the limb.
    Vec3 aim{0};
    /// The bone's y axis is at right angles to this.
    Vec3 reference{1, 0, 0};
    /// The turn from the T-pose to where all muscles are 0.
    Quat neutral{1, 0, 0, 0};
    /// The bone's share of the body's mass.
    float mass = 0;
};

const BoneTraits& traits_of(HumanBone bone);

} // namespace unprefab
