#include "assets/avatar/guess.hpp"

#include "assets/avatar/body.hpp"
#include "base/text.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace unprefab {
namespace {

using enum HumanBone;
using Words = std::initializer_list<std::string_view>;
constexpr uint32_t no_bone = HumanAvatar::unmapped;

/// "rig:LeftHandIndex1" gives left, hand, index and 1.
std::vector<std::string> words_of(std::string_view name) {
    name.remove_prefix(name.rfind(':') + 1);
    const auto is_in = [&](size_t at, char first, char last) {
        return at < name.size() && name[at] >= first && name[at] <= last;
    };
    std::string spaced;
    for (size_t at = 0; at < name.size(); ++at) {
        const bool starts_word = is_in(at, 'A', 'Z') && (!is_in(at - 1, 'A', 'Z') || is_in(at + 1, 'a', 'z'));
        if (starts_word || is_in(at, '0', '9') != is_in(at - 1, '0', '9')) spaced += ' ';
        spaced += std::string_view("_.-|").find(name[at]) == std::string_view::npos ? name[at] : ' ';
    }
    std::vector<std::string> words;
    for (const std::string_view word : split(spaced, ' '))
        if (!word.empty()) words.push_back(lower_case(word));
    return words;
}

/// Finds the ends of the body by name, and what lies between them by the hierarchy, since rigs disagree on whether
/// "leg" is the thigh or the shin.
class BoneMapper {
public:
    explicit BoneMapper(std::span<const HumanAvatar::Node> skeleton) : skeleton_(skeleton) {
        for (const HumanAvatar::Node& node : skeleton) {
            words_.push_back(words_of(node.name));
            names_.push_back(lower_case(node.name.substr(node.name.rfind(':') + 1)));
            depths_.push_back(node.parent == no_bone ? 0 : depths_[node.parent] + 1);
        }
    }

    PerBone<uint32_t> map() {
        for (const HumanBone hand : {left_hand, right_hand}) map_end(hand, {"hand", "wrist", "手首"});
        for (const HumanBone foot : {left_foot, right_foot}) map_end(foot, {"foot", "ankle", "足首"});
        for (const HumanBone end : {left_hand, right_hand, left_foot, right_foot})
            if (nodes_[end] == no_bone) return nodes_;
        map_head();
        if (nodes_[head] == no_bone) return nodes_;
        map_trunk();
        for (const HumanBone end : {left_hand, right_hand, left_foot, right_foot}) map_limb(end);
        for (const HumanBone toes : {left_toes, right_toes}) map_below(toes, {"toe", "ball", "つま先"});
        for (const HumanBone eye : {left_eye, right_eye}) map_below(eye, {"eye", "目"});
        map_below(jaw, {"jaw"});
        for (const bool on_right : {false, true}) {
            map_finger(on_right, 0, {"thumb", "finger0", "親指"});
            map_finger(on_right, 1, {"index", "finger1", "人指", "人差指"});
            map_finger(on_right, 2, {"mid", "finger2", "中指"});
            map_finger(on_right, 3, {"ring", "finger3", "薬指"});
            map_finger(on_right, 4, {"little", "pinky", "finger4", "小指"});
        }
        return nodes_;
    }

private:
    bool mentions(uint32_t node, Words parts) const {
        return std::ranges::any_of(parts, [&](auto part) { return names_[node].find(part) != std::string::npos; });
    }

    bool has_word(uint32_t node, Words words) const {
        return std::ranges::find_first_of(words_[node], words) != words_[node].end();
    }

    bool can_be(uint32_t node, HumanBone bone) const {
        if (has_word(node, {"ik", "ctrl", "control", "target", "pole", "roll", "twist", "end", "nub", "top"}) ||
            mentions(node, {"lid", "brow", "lash", "metacarpal", "palm"}))
            return false;
        if (opposite_of(bone) == bone || is_finger(bone)) return true;
        return is_right(bone) ? has_word(node, {"r"}) || mentions(node, {"right", "右"})
                              : has_word(node, {"l"}) || mentions(node, {"left", "左"});
    }

    /// The first node below `top` that fits.
    uint32_t find_below(uint32_t top, HumanBone bone, Words parts) const {
        for (uint32_t node = top + 1; node < skeleton_.size() && depths_[node] > depths_[top]; ++node)
            if (mentions(node, parts) && can_be(node, bone)) return node;
        return no_bone;
    }

    /// Meshes and controls of the same name lie nearer the root, and fingers named after the hand lie below it.
    void map_end(HumanBone bone, Words parts) {
        uint32_t& best = nodes_[bone];
        for (uint32_t node = 1; node < skeleton_.size(); ++node) {
            if (!mentions(node, parts) || !can_be(node, bone)) continue;
            if (best == no_bone || (depths_[node] > depths_[best] && common_ancestor(node, best) != best)) best = node;
        }
    }

    /// In Rigify's rigs it is the last bone of the spine.
    void map_head() {
        const uint32_t arm_fork = common_ancestor(nodes_[left_hand], nodes_[right_hand]);
        nodes_[head] = find_below(arm_fork, head, {"head", "頭"});
        if (nodes_[head] != no_bone) return;
        for (uint32_t node = arm_fork; (node = find_below(node, head, {"spine"})) != no_bone;) nodes_[head] = node;
    }

    void map_below(HumanBone bone, Words parts) { nodes_[bone] = find_below(nodes_[parent_of(bone)], bone, parts); }

    void map_finger(bool on_right, size_t finger, Words parts) {
        for (size_t joint = 0; joint < joints_per_finger; ++joint) {
            const HumanBone bone = finger_bone(on_right, finger, joint);
            if (nodes_[parent_of(bone)] != no_bone) map_below(bone, parts);
        }
    }

    uint32_t common_ancestor(uint32_t a, uint32_t b) const {
        while (a != b) std::tie(a, b) = std::pair(skeleton_[std::max(a, b)].parent, std::min(a, b));
        return a;
    }

    /// From the top down, without either end.
    std::vector<uint32_t> between(uint32_t top, uint32_t bottom) const {
        std::vector<uint32_t> chain;
        for (uint32_t node = skeleton_[bottom].parent; node != no_bone && node > top; node = skeleton_[node].parent)
            chain.push_back(node);
        std::ranges::reverse(chain);
        return chain;
    }

    void map_trunk() {
        uint32_t base = common_ancestor(common_ancestor(nodes_[left_foot], nodes_[right_foot]), nodes_[head]);
        // A Biped's thighs hang on its first spine bone.
        if (base != 0 && mentions(skeleton_[base].parent, {"pelvis", "hip"}) && mentions(base, {"spine"}))
            base = skeleton_[base].parent;
        nodes_[hips] = base;
        std::vector<uint32_t> trunk = between(base, nodes_[head]);
        const uint32_t arm_fork = common_ancestor(nodes_[left_hand], nodes_[right_hand]);
        const auto first_of_neck = std::ranges::find_if(
            trunk, [&](uint32_t node) { return node > arm_fork || mentions(node, {"neck", "首"}); });
        if (first_of_neck != trunk.end()) nodes_[neck] = *first_of_neck;
        trunk.erase(first_of_neck, trunk.end());
        if (!trunk.empty()) nodes_[spine] = trunk.front();
        if (trunk.size() >= 2) nodes_[chest] = trunk[trunk.size() / 2];
        if (trunk.size() >= 3) nodes_[upper_chest] = trunk.back();
    }

    void map_limb(HumanBone end) {
        std::vector<uint32_t> chain = between(common_ancestor(nodes_[end], nodes_[opposite_of(end)]), nodes_[end]);
        std::vector<uint32_t> joints = chain;
        std::erase_if(joints, [&](uint32_t node) {
            const bool is_segment = names_[node].starts_with(names_[skeleton_[node].parent]) && node != chain.front();
            return is_segment || mentions(node, {"twist", "roll", "捩"});
        });
        if (joints.size() >= 2) chain = joints;
        for (HumanBone bone = parent_of(end); opposite_of(bone) != bone && !chain.empty(); bone = parent_of(bone)) {
            nodes_[bone] = chain.back();
            chain.pop_back();
        }
    }

    std::span<const HumanAvatar::Node> skeleton_;
    std::vector<std::vector<std::string>> words_;
    std::vector<std::string> names_;
    std::vector<uint32_t> depths_;
    PerBone<uint32_t> nodes_{no_bone};
};

/// Turns a bone about its joint by a rotation in the model's space.
void turn(HumanAvatar& avatar, HumanBone bone, Quat rotation) {
    const Quat world = placements_of(avatar.skeleton)[avatar.nodes[bone]].rotation;
    Quat& local = avatar.skeleton[avatar.nodes[bone]].local.rotation;
    local = glm::normalize(local * glm::inverse(world) * rotation * world);
}

PerBone<Placement> bones_of(const HumanAvatar& avatar) {
    return bones_among(placements_of(avatar.skeleton), avatar.nodes);
}

/// `direction` is for the left side, and `tolerance` in degrees.
void straighten(HumanAvatar& avatar, HumanBone bone, Vec3 direction, float tolerance) {
    const std::optional<HumanBone> next = next_bone(avatar, bone);
    if (!avatar.has(bone) || !next) return;
    const PerBone<Placement> bones = bones_of(avatar);
    const Vec3 from = glm::normalize(bones[*next].position() - bones[bone].position());
    const Vec3 to = glm::normalize(direction * Vec3(is_right(bone) ? -1 : 1, 1, 1));
    if (glm::dot(from, to) < std::cos(glm::radians(tolerance))) turn(avatar, bone, Quat(from, to));
}

void stand_on_ground(HumanAvatar& avatar) {
    constexpr float toe_height = 0.03F; // of the drop from the upper leg
    const std::vector<Placement> placements = placements_of(avatar.skeleton);
    const float lowest = placements[avatar.nodes[avatar.has(left_toes) ? left_toes : left_foot]].position().y;
    const float lift = (toe_height * (placements[avatar.nodes[left_upper_leg]].position().y - lowest)) - lowest;
    HumanAvatar::Node& node = avatar.skeleton[avatar.nodes[hips]];
    if (lift > 0) node.local.position += Vec3(glm::inverse(placements[node.parent].matrix) * Vec4(0, lift, 0, 0));
}

} // namespace

PerBone<uint32_t> guess_bone_map(std::span<const HumanAvatar::Node> skeleton) {
    return BoneMapper(skeleton).map();
}

void enforce_t_pose(HumanAvatar& avatar) {
    constexpr float body_tolerance = 15;
    constexpr float limb_tolerance = 5;
    const Vec3 outwards(-1, 0, 0);
    if (const Quat frame = body_frame(bones_of(avatar)); std::abs(frame.w) < std::cos(glm::radians(body_tolerance / 2)))
        turn(avatar, hips, glm::inverse(frame));
    for (const HumanBone foot : {left_foot, right_foot}) {
        const Quat sole = bones_of(avatar)[foot].rotation;
        for (const HumanBone bone : {parent_of(parent_of(foot)), parent_of(foot)})
            straighten(avatar, bone, {0, -1, 0}, body_tolerance);
        turn(avatar, foot, sole * glm::inverse(bones_of(avatar)[foot].rotation));
    }
    for (const HumanBone bone : {left_upper_arm, right_upper_arm, left_lower_arm, right_lower_arm})
        straighten(avatar, bone, outwards, limb_tolerance);
    for (const bool on_right : {false, true})
        for (size_t finger = 0; finger < fingers_per_hand; ++finger)
            for (size_t joint = 0; joint < joints_per_finger; ++joint)
                straighten(avatar, finger_bone(on_right, finger, joint), finger == 0 ? Vec3(-1, 0, 1) : outwards,
                           body_tolerance);
    stand_on_ground(avatar);
}

} // namespace unprefab
