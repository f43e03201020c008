#include "assets/avatar/human_bones.hpp"

#include "base/text.hpp"

#include <glm/trigonometric.hpp>

namespace unprefab {
namespace {

using enum HumanBone;
using Triple = std::array<float, 3>;

/// A muscle's limits in degrees, which are 0 for an axis that has no muscle.
struct Muscle {
    float min = 0;
    float max = 0;
};

/// A bone, or a left bone and its twin. Signs are one character for each of x, y and z.
struct BoneRow {
    HumanBone bone;
    std::string_view name;
    HumanBone parent;
    float mass;
    std::array<size_t, 2> first_curve; ///< left and right; the second is 0 for a bone in the middle
    std::array<Muscle, 3> muscles;     ///< in the order of their curves: z, y, x
    Triple aim;
    Triple reference;
    Triple neutral;
    std::array<std::string_view, 2> signs;
};

constexpr float total_mass = 82.5F;
constexpr Triple along_limb{}, none{}, left{-1, 0, 0}, right{1, 0, 0}, up{0, 1, 0}, down{0, -1, 0}, ahead{0, 0, 1};

constexpr std::array<Muscle, 3> trunk_muscles(float limit) {
    return {{{-limit, limit}, {-limit, limit}, {-limit, limit}}};
}
constexpr std::array<Muscle, 3> hinge_muscles{{{-80, 80}, {}, {-90, 90}}};

constexpr BoneRow body_rows[] = {
    {hips, "Hips", hips, 12, {}, {}, up, left, none, {"+++"}},
    {spine, "Spine", hips, 2.5F, {42}, trunk_muscles(40), along_limb, left, none, {"+++"}},
    {chest, "Chest", spine, 12, {45}, trunk_muscles(40), along_limb, left, none, {"+++"}},
    {upper_chest, "UpperChest", chest, 12, {48}, trunk_muscles(20), along_limb, left, none, {"+++"}},
    {neck, "Neck", upper_chest, 1, {51}, trunk_muscles(40), along_limb, left, none, {"+++"}},
    {head, "Head", neck, 4, {54}, trunk_muscles(40), up, left, none, {"+++"}},
    {left_eye, "Eye", head, 0, {57, 59}, {{{-10, 15}, {-20, 20}}}, ahead, right, none, {"++-", "+--"}},
    {jaw, "Jaw", head, 0, {61}, {{{-10, 10}, {-10, 10}}}, ahead, right, {0.09F, 0, 0}, {"++-"}},
    {left_upper_leg,
     "UpperLeg",
     hips,
     10,
     {63, 71},
     {{{-90, 50}, {-60, 60}, {-60, 60}}},
     along_limb,
     right,
     {-0.268F, 0, 0},
     {"+++", "--+"}},
    {left_lower_leg,
     "LowerLeg",
     left_upper_leg,
     4,
     {66, 74},
     hinge_muscles,
     along_limb,
     right,
     {0.839F, 0, 0},
     {"++-", "-+-"}},
    {left_foot, "Foot", left_lower_leg, 0.8F, {68, 76}, {{{-50, 50}, {-30, 30}}}, down, right, none, {"+++", "+-+"}},
    {left_toes, "Toes", left_foot, 0.2F, {70, 78}, {{{-50, 50}}}, ahead, right, none, {"+++", "+++"}},
    {left_shoulder,
     "Shoulder",
     upper_chest,
     0.5F,
     {79, 88},
     {{{-15, 30}, {-15, 15}}},
     along_limb,
     ahead,
     none,
     {"++-", "+++"}},
    {left_upper_arm,
     "UpperArm",
     left_shoulder,
     2,
     {81, 90},
     {{{-60, 100}, {-100, 100}, {-90, 90}}},
     along_limb,
     ahead,
     {0, 0.268F, 0.364F},
     {"++-", "-++"}},
    {left_lower_arm,
     "LowerArm",
     left_upper_arm,
     1.5F,
     {84, 93},
     hinge_muscles,
     along_limb,
     up,
     {0, 0.839F, 0},
     {"++-", "-++"}},
    {left_hand,
     "Hand",
     left_lower_arm,
     0.5F,
     {86, 95},
     {{{-80, 80}, {-40, 40}}},
     along_limb,
     ahead,
     none,
     {"++-", "+++"}},
};

struct FingerRow {
    std::string_view name;
    float spread;
    Triple neutral; ///< of its first joint, as are the signs
    std::array<std::string_view, 2> signs;
};

constexpr FingerRow finger_rows[fingers_per_hand] = {
    {"Thumb", 25, {0, 0.125F, 0.125F}, {"--+", "+--"}}, {"Index", 20, {0, 0.08F, 0.3F}, {"---", "+-+"}},
    {"Middle", 7.5F, {0, 0.04F, 0.3F}, {"---", "+-+"}}, {"Ring", 7.5F, {0, -0.04F, 0.3F}, {"-+-", "+++"}},
    {"Little", 20, {0, -0.08F, 0.3F}, {"-+-", "+++"}},
};

Vec3 vector_of_triple(const Triple& triple) {
    return {triple[0], triple[1], triple[2]};
}

/// The tables above, spelt out for each bone.
struct Anatomy {
    Anatomy() {
        for (const BoneRow& row : body_rows) add_body_bones(row);
        for (const bool on_right : {false, true})
            for (size_t finger = 0; finger < fingers_per_hand; ++finger)
                for (size_t joint = 0; joint < joints_per_finger; ++joint) add_finger_bone(on_right, finger, joint);
    }

    void add_body_bones(const BoneRow& row) {
        if (row.first_curve[1] == 0) {
            add(row, false, std::string(row.name));
            return;
        }
        add(row, false, "Left" + std::string(row.name));
        BoneRow twin = row;
        twin.bone = HumanBone(static_cast<int>(row.bone) + 1);
        twin.parent = opposites[row.parent];
        add(twin, true, "Right" + std::string(row.name));
        std::swap(opposites[row.bone], opposites[twin.bone]);
    }

    void add_finger_bone(bool on_right, size_t finger, size_t joint) {
        constexpr std::string_view joint_names[] = {"Proximal", "Intermediate", "Distal"};
        constexpr size_t first_curve = 97;
        constexpr size_t curves_per_finger = 4;
        const FingerRow& source = finger_rows[finger];
        const bool is_thumb = finger == 0;
        const size_t curve = first_curve + (finger * curves_per_finger) + (joint == 0 ? 0 : joint + 1);
        BoneRow row{.bone = finger_bone(on_right, finger, joint),
                    .first_curve = {curve, curve + (fingers_per_hand * curves_per_finger)},
                    .reference = is_thumb ? up : ahead};
        if (joint == 0) {
            const float stretch = is_thumb ? 20 : 50;
            row.parent = on_right ? right_hand : left_hand;
            row.muscles = {{{-stretch, stretch}, {-source.spread, source.spread}}};
            row.neutral = source.neutral;
            row.signs = source.signs;
        } else {
            row.parent = finger_bone(on_right, finger, joint - 1);
            row.muscles[0] = is_thumb ? Muscle{-40, 35} : Muscle{-45, 45};
            row.neutral = is_thumb ? Triple{0, -0.2F, 0} : Triple{0, 0, 0.33F};
            row.signs = {is_thumb ? "-++" : "-+-", is_thumb ? "++-" : "+++"};
        }
        const std::string side = on_right ? "Right" : "Left";
        add(row, on_right, side + std::string(source.name) + std::string(joint_names[joint]));
        opposites[row.bone] = finger_bone(!on_right, finger, joint);
    }

    void add(const BoneRow& row, bool on_right, std::string name) {
        order[count++] = row.bone;
        names[row.bone] = std::move(name);
        parents[row.bone] = row.parent;
        opposites[row.bone] = row.bone;
        const Vec3 neutral = vector_of_triple(row.neutral) * (on_right ? Vec3(1, -1, -1) : Vec3(1));
        BoneTraits& bone = traits[row.bone];
        bone = {.aim = vector_of_triple(row.aim),
                .reference = vector_of_triple(row.reference),
                .neutral = glm::normalize(Quat(1, neutral)),
                .mass = row.mass / total_mass};
        size_t curve = row.first_curve[on_right];
        for (int axis = 2; axis >= 0; --axis) {
            bone.sign[axis] = row.signs[on_right][axis] == '+' ? 1 : -1;
            const Muscle& muscle = row.muscles[2 - axis];
            if (muscle.max == 0) continue;
            bone.min[axis] = glm::radians(muscle.min);
            bone.max[axis] = glm::radians(muscle.max);
            bone.curves[axis] = curve++;
        }
    }

    std::array<HumanBone, human_bone_count> order{};
    size_t count = 0;
    PerBone<std::string> names;
    PerBone<HumanBone> parents;
    PerBone<HumanBone> opposites;
    PerBone<BoneTraits> traits;
};

const Anatomy& anatomy() {
    static const Anatomy tables;
    return tables;
}

} // namespace

const std::array<HumanBone, human_bone_count>& human_bones() {
    return anatomy().order;
}

std::string name_of(HumanBone bone) {
    return anatomy().names[bone];
}

std::optional<HumanBone> human_bone_named(std::string_view name) {
    std::string joined(name);
    std::erase(joined, ' ');
    for (const HumanBone bone : human_bones())
        if (equal_ignoring_case(anatomy().names[bone], joined)) return bone;
    return std::nullopt;
}

HumanBone parent_of(HumanBone bone) {
    return anatomy().parents[bone];
}

HumanBone opposite_of(HumanBone bone) {
    return anatomy().opposites[bone];
}

bool is_right(HumanBone bone) {
    return opposite_of(bone) < bone;
}

bool is_required(HumanBone bone) {
    return bone <= spine || bone == head || (bone >= left_upper_arm && bone <= right_hand);
}

const BoneTraits& traits_of(HumanBone bone) {
    return anatomy().traits[bone];
}

} // namespace unprefab
