#include "destinations/vrm/extensions.hpp"

#include "scene/avatar.hpp"

namespace unprefab {
namespace {

JsonWriter& begin_extension(GltfDocument& document, JsonWriter& members, std::string_view name) {
    return members.key(document.use(name)).begin_object().member("specVersion", "1.0");
}

/// A package does not say what its licence allows, so this allows nothing.
void write_meta(JsonWriter& json, const std::string& name) {
    json.key("meta").begin_object().member("name", name.empty() ? "Avatar" : name);
    json.key("authors").begin_array().value("Unknown").end_array();
    json.member("licenseUrl", "https://vrm.dev/licenses/1.0/")
        .member("avatarPermission", "onlyAuthor")
        .member("commercialUsage", "personalNonProfit")
        .member("creditNotation", "required")
        .member("modification", "prohibited");
    for (const char* permission :
         {"allowExcessivelyViolentUsage", "allowExcessivelySexualUsage", "allowPoliticalOrReligiousUsage",
          "allowAntisocialOrHateUsage", "allowRedistribution"})
        json.member(permission, false);
    json.end_object();
}

void write_look_at(JsonWriter& json, const Avatar& avatar) {
    constexpr float right_angle = 90;
    constexpr float usual_turn = 10;
    constexpr std::pair<const char*, float EyeRange::*> maps[] = {{"rangeMapHorizontalInner", &EyeRange::inwards},
                                                                  {"rangeMapHorizontalOuter", &EyeRange::outwards},
                                                                  {"rangeMapVerticalDown", &EyeRange::down},
                                                                  {"rangeMapVerticalUp", &EyeRange::up}};
    json.key("lookAt").begin_object().member("type", "bone").member("offsetFromHeadBone", avatar.view_point);
    for (const auto& [name, direction] : maps) {
        // With a range of their own, the eyes point straight at their target until they reach its end.
        const float turn = avatar.eye_range ? *avatar.eye_range.*direction : usual_turn;
        json.key(name).begin_object().member("inputMaxValue", avatar.eye_range && turn > 0 ? turn : right_angle);
        json.member("outputScale", turn).end_object();
    }
    json.end_object();
}

void write_expressions(JsonWriter& json, const Avatar& avatar, const NodeNumbers& numbers) {
    json.key("expressions").begin_object();
    for (const bool presets : {true, false}) {
        json.key(presets ? "preset" : "custom").begin_object();
        for (const Expression& expression : avatar.expressions) {
            if (expression.is_preset != presets) continue;
            json.key(expression.name).begin_object().key("morphTargetBinds").begin_array();
            for (const auto& [node, target, weight] : expression.binds)
                json.begin_object()
                    .member("node", numbers[node])
                    .member("index", target)
                    .member("weight", weight)
                    .end_object();
            json.end_array().end_object();
        }
        json.end_object();
    }
    json.end_object();
}

void write_colliders(JsonWriter& json, const Avatar& avatar, const NodeNumbers& numbers) {
    json.key("colliders").begin_array();
    for (const auto& [node, ends, radius] : avatar.colliders) {
        const bool is_sphere = ends[0] == ends[1];
        json.begin_object().member("node", numbers[node]).key("shape").begin_object();
        json.key(is_sphere ? "sphere" : "capsule").begin_object().member("offset", ends[0]).member("radius", radius);
        if (!is_sphere) json.member("tail", ends[1]);
        json.end_object().end_object().end_object();
    }
    // Each collider is a group of its own, under its own number.
    json.end_array().key("colliderGroups").begin_array();
    for (size_t i = 0; i < avatar.colliders.size(); ++i)
        json.begin_object().key("colliders").begin_array().value(i).end_array().end_object();
    json.end_array();
}

void write_spring(JsonWriter& json, const Scene& scene, const Spring& spring, const NodeNumbers& numbers) {
    json.begin_object().member("name", scene.nodes[spring.joints.front().node].name).key("joints").begin_array();
    for (const Spring::Joint& joint : spring.joints) {
        const float power = glm::length(joint.gravity);
        json.begin_object().member("node", numbers[joint.node]).member("hitRadius", joint.radius);
        json.member("stiffness", joint.stiffness).member("dragForce", joint.drag).member("gravityPower", power);
        json.member("gravityDir", power > 0 ? joint.gravity / power : Vec3(0, -1, 0)).end_object();
    }
    json.end_array();
    if (spring.ignores_travel) json.member("center", numbers.front());
    if (!spring.colliders.empty()) json.key("colliderGroups").array(spring.colliders);
    json.end_object();
}

} // namespace

void write_vrm(GltfDocument& document, const Scene& scene, const NodeNumbers& numbers) {

    const Avatar& avatar = *scene.avatar;
    JsonWriter& json = begin_extension(document, document.extensions(), "VRMC_vrm");
    write_meta(json, scene.name);
    json.key("humanoid").begin_object().key("humanBones").begin_object();
    for (const auto& [name, node] : avatar.bones)
        json.key(name).begin_object().member("node", numbers[node]).end_object();
    json.end_object().end_object();
    write_look_at(json, avatar);
    write_expressions(json, avatar, numbers);
    json.end_object();

    if (avatar.springs.empty()) return;
    begin_extension(document, json, "VRMC_springBone");
    if (!avatar.colliders.empty()) write_colliders(json, avatar, numbers);
    json.key("springs").begin_array();
    for (const Spring& spring : avatar.springs) write_spring(json, scene, spring, numbers);
    json.end_array().end_object();
}

void write_node_constraints(GltfDocument& document, const Scene& scene, const NodeNumbers& numbers,
                            NodeAdditions& additions) {
    for (const auto& [node, constraint] : scene.avatar->constraints) {
        JsonWriter& members = additions.members[node].extensions;
        JsonWriter& json = begin_extension(document, members, "VRMC_node_constraint").key("constraint").begin_object();
        json.key(constraint.roll_axis ? "roll" : "rotation")
            .begin_object()
            .member("source", numbers[constraint.source]);
        if (constraint.roll_axis) json.member("rollAxis", std::string_view("XYZ").substr(*constraint.roll_axis, 1));
        json.member("weight", constraint.weight).end_object().end_object().end_object();
    }
}

} // namespace unprefab
