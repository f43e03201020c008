#include "destinations/vrm/vrm0_springs.hpp"

#include "scene/node_tree.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// A capsule becomes a row of spheres that overlap by half.
void write_spheres(JsonWriter& json, const SpringCollider& collider) {
    constexpr float most_steps = 16;
    if (collider.normal || collider.keeps_inside) return;
    const float length = glm::distance(collider.ends[0], collider.ends[1]);
    const int steps = length > 0 ? std::min(most_steps, std::ceil(length / collider.radius)) : 0;
    for (int step = 0; step <= steps; ++step) {
        const float share = steps == 0 ? 0 : static_cast<float>(step) / steps;
        write_unity_vector(json.begin_object(), "offset", glm::mix(collider.ends[0], collider.ends[1], share));
        json.member("radius", collider.radius).end_object();
    }
}

/// Of those that swing.
Spring::Joint mean_joint(const Spring& spring) {
    const std::span<const Spring::Joint> joints = std::span(spring.joints).first(spring.joints.size() - 1);
    Spring::Joint mean = joints.front();
    for (size_t i = 1; i < joints.size(); ++i) {
        const float share = 1.F / (i + 1);
        mean.radius += (joints[i].radius - mean.radius) * share;
        mean.stiffness += (joints[i].stiffness - mean.stiffness) * share;
        mean.drag += (joints[i].drag - mean.drag) * share;
        mean.gravity += (joints[i].gravity - mean.gravity) * share;
    }
    return mean;
}

/// A group swings all that lies below its root, with one set of values.
std::vector<const Spring*> springs_at_roots(const Lowering& lowering) {
    const Scene& scene = lowering.scene;
    const Avatar& avatar = *scene.avatar;
    std::set<NodeIndex> joints;
    for (const Spring& spring : avatar.springs)
        for (const Spring::Joint& joint : spring.joints) joints.insert(joint.node);
    // Parents come first.
    std::map<NodeIndex, const Spring*> by_root;
    for (const Spring& spring : avatar.springs) by_root.emplace(spring.joints.front().node, &spring);
    std::vector<const Spring*> roots;
    for (const auto& entry : by_root) {
        const NodeIndex root = entry.first;
        if (std::ranges::any_of(avatar.bones, [&](const auto& bone) { return is_below(scene, bone.second, root); })) {
            lowering.warn(Code::not_converted, root, "a spring is left out, since in VRM 0.x it would swing the body");
            continue;
        }
        const auto above = std::ranges::find_if(
            roots, [&](const Spring* other) { return is_below(scene, root, other->joints.front().node); });
        const Spring::Joint mean = mean_joint(above == roots.end() ? *entry.second : **above);
        const auto differs = [&](const Spring::Joint& joint) {
            return joint.stiffness != mean.stiffness || joint.drag != mean.drag || joint.radius != mean.radius ||
                   joint.gravity != mean.gravity;
        };
        if (std::any_of(entry.second->joints.begin(), entry.second->joints.end() - 1, differs))
            lowering.inform(Code::approximated, root,
                            "in VRM 0.x all joints below a spring's root have the same values");
        if (above == roots.end()) roots.push_back(entry.second);
    }
    for (NodeIndex node = 0; node < scene.nodes.size(); ++node)
        if (!joints.contains(node) && joints.contains(scene.nodes[node].parent))
            lowering.inform(Code::approximated, node, "in VRM 0.x an object below a spring's joint swings too");
    return roots;
}

} // namespace

void write_unity_vector(JsonWriter& json, std::string_view key, Vec3 vector) {
    json.key(key).begin_object().member("x", vector.x).member("y", vector.y).member("z", 0 - vector.z).end_object();
}

void write_secondary_animation(JsonWriter& json, const Lowering& lowering, const NodeNumbers& numbers) {
    const Avatar& avatar = *lowering.scene.avatar;
    json.key("secondaryAnimation").begin_object().key("boneGroups").begin_array();
    for (const Spring* spring : springs_at_roots(lowering)) {
        const Spring::Joint joint = mean_joint(*spring);
        const float power = glm::length(joint.gravity);
        json.begin_object().member("comment",
                                   spring->name.empty() ? lowering.scene.nodes[joint.node].name : spring->name);
        // The specification spells it so.
        json.member("stiffiness", joint.stiffness).member("dragForce", joint.drag).member("gravityPower", power);
        write_unity_vector(json, "gravityDir", power > 0 ? joint.gravity / power : Vec3(0, -1, 0));
        json.member("center", spring->center == no_node ? -1 : int64_t{numbers[spring->center]});
        json.member("hitRadius", joint.radius).key("bones").array(std::array{numbers[joint.node]});
        json.key("colliderGroups").array(spring->colliders).end_object();
    }
    json.end_array().key("colliderGroups").begin_array();
    for (const SpringCollider& collider : avatar.colliders) {
        if (collider.normal || collider.keeps_inside)
            lowering.warn(Code::not_converted, collider.node,
                          "a plane collider, or one that keeps bones inside it, is left out: VRM 0.x has neither");
        write_spheres(json.begin_object().member("node", numbers[collider.node]).key("colliders").begin_array(),
                      collider);
        json.end_array().end_object();
    }
    json.end_array().end_object();
}

} // namespace unprefab
