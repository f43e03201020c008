#include "destinations/vrm/extensions.hpp"

#include "destinations/vrm/materials.hpp"
#include "scene/avatar.hpp"

namespace unprefab {
namespace {

JsonWriter& begin_extension(GltfDocument& document, JsonWriter& members, std::string_view name) {
    return members.key(document.use(name)).begin_object().member("specVersion", "1.0");
}

void write_meta(JsonWriter& json, GltfMaterials& materials, const AvatarMeta& meta) {
    json.key("meta").begin_object().member("name", meta.name).key("authors").array(meta.authors);
    // VRM 0.x has two addresses where this has one.
    const bool has_license = !meta.license_url.empty();
    std::vector<std::string> references = meta.references;
    if (has_license && !meta.permission_url.empty() && meta.permission_url != meta.license_url)
        references.push_back(meta.permission_url);
    if (!references.empty()) json.key("references").array(references);
    const std::pair<std::string_view, std::string_view> texts[] = {
        {"version", meta.version},
        {"copyrightInformation", meta.copyright},
        {"contactInformation", meta.contact},
        {"thirdPartyLicenses", meta.third_party_licenses},
        {"licenseUrl", "https://vrm.dev/licenses/1.0/"},
        {"otherLicenseUrl", has_license ? meta.license_url : meta.permission_url}};
    for (const auto& [key, text] : texts)
        if (!text.empty()) json.member(key, text);
    if (meta.thumbnail) json.member("thumbnailImage", materials.add_image(*meta.thumbnail));
    for (size_t index = 0; index < LicenseTerm::count; ++index) {
        const LicenseTerm& term = license_terms[index];
        json.key(term.name);
        term.values[0] == "false" ? json.value(meta.terms[index] != 0) : json.value(term.values[meta.terms[index]]);
    }
    json.end_object();
}

void write_look_at(JsonWriter& json, const Avatar& avatar) {
    constexpr std::string_view names[] = {"rangeMapHorizontalInner", "rangeMapHorizontalOuter", "rangeMapVerticalDown",
                                          "rangeMapVerticalUp"};
    const LookAt look_at = avatar.look_at.value_or(LookAt());
    json.key("lookAt").begin_object().member("type", look_at.uses_expressions ? "expression" : "bone");
    json.member("offsetFromHeadBone", avatar.view_point);
    for (size_t i = 0; i < look_at.ranges.size(); ++i) {
        json.key(names[i]).begin_object().member("inputMaxValue", look_at.ranges[i].input);
        json.member("outputScale", look_at.ranges[i].output).end_object();
    }
    json.end_object();
}

/// VRM's schemas allow no empty list.
void write_list(JsonWriter& json, std::string_view key, const JsonWriter& items) {
    if (!items.empty()) json.key(key).begin_array().raw(items.text()).end_array();
}

void write_first_person(JsonWriter& json, const Avatar& avatar, const NodeNumbers& numbers) {
    constexpr std::string_view types[] = {"auto", "both", "thirdPersonOnly", "firstPersonOnly"};
    JsonWriter rows;
    for (const auto& [node, seen_by] : avatar.first_person)
        rows.begin_object().member("node", numbers[node]).member("type", types[static_cast<int>(seen_by)]).end_object();
    write_list(json.key("firstPerson").begin_object(), "meshAnnotations", rows);
    json.end_object();
}

void write_expression(JsonWriter& json, GltfMaterials& materials, const Scene& scene, const NodeNumbers& numbers,
                      const Expression& expression) {
    constexpr std::string_view color_types[] = {"color",       "emissionColor", "shadeColor",
                                                "matcapColor", "rimColor",      "outlineColor"};
    constexpr std::string_view overrides[] = {"none", "block", "blend"};
    JsonWriter morphs;
    for (const auto& [node, target, weight] : expression.binds)
        morphs.begin_object()
            .member("node", numbers[node])
            .member("index", target)
            .member("weight", weight)
            .end_object();
    JsonWriter colors;
    JsonWriter uvs;
    for (const std::shared_ptr<const Material>& material : materials_of(scene)) {
        for (const Expression::ColorBind& bind : expression.colors) {
            if (bind.material != material->name) continue;
            colors.begin_object().member("material", materials.add(*material));
            colors.member("type", color_types[static_cast<int>(bind.color)])
                .member("targetValue", bind.value)
                .end_object();
        }
        for (const Expression::UvBind& bind : expression.uvs) {
            if (bind.material != material->name) continue;
            uvs.begin_object().member("material", materials.add(*material));
            uvs.member("scale", bind.scale).member("offset", bind.offset).end_object();
        }
    }
    write_list(json.key(expression.name).begin_object(), "morphTargetBinds", morphs);
    write_list(json, "materialColorBinds", colors);
    write_list(json, "textureTransformBinds", uvs);
    if (expression.is_binary) json.member("isBinary", true);
    for (const auto& [key, mode] :
         {std::pair("overrideBlink", expression.blink), std::pair("overrideLookAt", expression.look_at),
          std::pair("overrideMouth", expression.mouth)})
        if (mode != Expression::Override::none) json.member(key, overrides[static_cast<int>(mode)]);
    json.end_object();
}

void write_shape(JsonWriter& json, const SpringCollider& collider) {
    const bool is_sphere = collider.ends[0] == collider.ends[1];
    json.key("shape").begin_object().key(collider.normal ? "plane" : is_sphere ? "sphere" : "capsule").begin_object();
    json.member("offset", collider.ends[0]);
    collider.normal ? json.member("normal", *collider.normal) : json.member("radius", collider.radius);
    if (!is_sphere) json.member("tail", collider.ends[1]);
    if (collider.keeps_inside) json.member("inside", true);
    json.end_object().end_object();
}

/// For readers that lack VRMC_springBone_extended_collider, as that advises: a huge sphere, or one that is far away.
SpringCollider plain_stand_in(const SpringCollider& collider) {
    constexpr float huge = 1000;
    const Vec3 centre = collider.normal ? collider.ends[0] - (*collider.normal * huge) : Vec3(0, -huge, 0);
    return {collider.node, {centre, centre}, collider.normal ? huge : 0};
}

void write_colliders(GltfDocument& document, JsonWriter& json, const Avatar& avatar, const NodeNumbers& numbers) {
    json.key("colliders").begin_array();
    for (const SpringCollider& collider : avatar.colliders) {
        const bool is_extended = collider.normal || collider.keeps_inside;
        write_shape(json.begin_object().member("node", numbers[collider.node]),
                    is_extended ? plain_stand_in(collider) : collider);
        if (is_extended) {
            json.key("extensions").begin_object();
            write_shape(begin_extension(document, json, "VRMC_springBone_extended_collider"), collider);
            json.end_object().end_object();
        }
        json.end_object();
    }
    // Each collider is a group of its own, under its own number.
    json.end_array().key("colliderGroups").begin_array();
    for (size_t i = 0; i < avatar.colliders.size(); ++i)
        json.begin_object().key("colliders").begin_array().value(i).end_array().end_object();
    json.end_array();
}

std::string name_of_axis(Vec3 axis) {
    const int index = axis.x != 0 ? 0 : axis.y != 0 ? 1 : 2;
    return fmt::format("{}{}", axis[index] > 0 ? "Positive" : "Negative", "XYZ"[index]);
}

void write_spring(JsonWriter& json, const Scene& scene, const Spring& spring, const NodeNumbers& numbers) {
    json.begin_object().member("name",
                               spring.name.empty() ? scene.nodes[spring.joints.front().node].name : spring.name);
    json.key("joints").begin_array();
    for (const Spring::Joint& joint : spring.joints) {
        const float power = glm::length(joint.gravity);
        json.begin_object().member("node", numbers[joint.node]).member("hitRadius", joint.radius);
        json.member("stiffness", joint.stiffness).member("dragForce", joint.drag).member("gravityPower", power);
        json.member("gravityDir", power > 0 ? joint.gravity / power : Vec3(0, -1, 0)).end_object();
    }
    json.end_array();
    if (spring.center != no_node) json.member("center", numbers[spring.center]);
    if (!spring.colliders.empty()) json.key("colliderGroups").array(spring.colliders);
    json.end_object();
}

} // namespace

void write_vrm(GltfDocument& document, GltfMaterials& materials, const Scene& scene, const NodeNumbers& numbers) {
    const Avatar& avatar = *scene.avatar;
    JsonWriter& json = begin_extension(document, document.extensions(), "VRMC_vrm");
    write_meta(json, materials, avatar.meta);
    json.key("humanoid").begin_object().key("humanBones").begin_object();
    for (const auto& [name, node] : avatar.bones)
        json.key(name).begin_object().member("node", numbers[node]).end_object();
    json.end_object().end_object();
    write_look_at(json, avatar);
    write_first_person(json, avatar, numbers);
    json.key("expressions").begin_object();
    for (const bool presets : {true, false}) {
        json.key(presets ? "preset" : "custom").begin_object();
        for (const Expression& expression : avatar.expressions)
            if ((preset_named(expression.name) != nullptr) == presets)
                write_expression(json, materials, scene, numbers, expression);
        json.end_object();
    }
    json.end_object().end_object();

    if (avatar.springs.empty()) return;
    begin_extension(document, json, "VRMC_springBone");
    if (!avatar.colliders.empty()) write_colliders(document, json, avatar, numbers);
    json.key("springs").begin_array();
    for (const Spring& spring : avatar.springs) write_spring(json, scene, spring, numbers);
    json.end_array().end_object();
}

void write_node_constraints(GltfDocument& document, const Scene& scene, const NodeNumbers& numbers,
                            NodeAdditions& additions) {
    for (const auto& [node, constraint] : scene.avatar->constraints) {
        JsonWriter& members = additions.members[node].extensions;
        JsonWriter& json = begin_extension(document, members, "VRMC_node_constraint").key("constraint").begin_object();
        json.key(constraint.roll_axis  ? "roll"
                 : constraint.aim_axis ? "aim"
                                       : "rotation")
            .begin_object()
            .member("source", numbers[constraint.source]);
        if (constraint.roll_axis) json.member("rollAxis", std::string_view("XYZ").substr(*constraint.roll_axis, 1));
        if (constraint.aim_axis && !constraint.roll_axis) json.member("aimAxis", name_of_axis(*constraint.aim_axis));
        json.member("weight", constraint.weight).end_object().end_object().end_object();
    }
}

} // namespace unprefab
