#include "convert/animation/masks.hpp"

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

StateMachines::Mask::BodyPart body_part_of(std::string_view bone) {
    using Mask = StateMachines::Mask;
    const auto has = [&](auto... words) { return ((bone.find(words) != std::string_view::npos) || ...); };
    const bool is_left = bone.starts_with("Left");
    if (has("Hips")) return Mask::root;
    if (has("Neck", "Head", "Eye", "Jaw")) return Mask::head;
    if (has("Leg", "Foot", "Toes")) return is_left ? Mask::left_leg : Mask::right_leg;
    if (has("Shoulder", "Arm", "Hand")) return is_left ? Mask::left_arm : Mask::right_arm;
    if (has("Proximal", "Intermediate", "Distal")) return is_left ? Mask::left_fingers : Mask::right_fingers;
    return Mask::body;
}

} // namespace

std::vector<NodeIndex> masked_nodes(const Scene& scene, const Player& player, const StateMachines::Mask& masked) {
    std::set<NodeIndex> nodes;
    for (const uint32_t path : masked.paths)
        if (const ObjectIndex object = player.find({path}); object != no_object) nodes.insert(object);
    if (const auto humanoid = std::ranges::find(scene.humanoids, player.object, &Humanoid::node);
        humanoid != scene.humanoids.end())
        for (const Humanoid::Bone& bone : humanoid->bones) {
            nodes.erase(bone.node);
            if (masked.body_parts[body_part_of(bone.name)]) nodes.insert(bone.node);
        }
    return {nodes.begin(), nodes.end()};
}

} // namespace unprefab
