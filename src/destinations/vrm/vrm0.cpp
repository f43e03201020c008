#include "destinations/vrm/vrm0.hpp"

#include "base/text.hpp"
#include "destinations/vrm/vrm0_materials.hpp"
#include "destinations/vrm/vrm0_springs.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace unprefab {
namespace {

/// Where VRM 0.x has no word for a term, the stricter one stands.
void report_narrowed_terms(const Lowering& lowering, const AvatarMeta& meta) {
    std::vector<std::string_view> narrowed;
    if (meta.terms[LicenseTerm::commerce] == 1) narrowed.push_back(license_terms[LicenseTerm::commerce].name);
    for (const auto term : {LicenseTerm::politics, LicenseTerm::hate})
        if (meta.terms[term] != 0) narrowed.push_back(license_terms[term].name);
    for (const auto term : {LicenseTerm::credit, LicenseTerm::redistribution, LicenseTerm::modification})
        if (meta.terms[term] != 0 && meta.creative_commons.empty()) narrowed.push_back(license_terms[term].name);
    if (!narrowed.empty())
        lowering.warn(Code::approximated, no_node,
                      fmt::format("VRM 0.x cannot say what the licence allows in {}", fmt::join(narrowed, ", ")));
}

void write_old_meta(JsonWriter& json, GltfMaterials& materials, const AvatarMeta& meta) {
    constexpr std::string_view users[] = {"OnlyAuthor", "ExplicitlyLicensedPerson", "Everyone"};
    const auto allowed_if = [](bool is_allowed) { return is_allowed ? "Allow" : "Disallow"; };
    std::vector<std::string> references = meta.references;
    references.insert(references.end(), {meta.copyright, meta.third_party_licenses});
    std::erase(references, "");
    json.key("meta").begin_object().member("title", meta.name).member("version", meta.version);
    json.member("author", fmt::format("{}", fmt::join(meta.authors, ", "))).member("contactInformation", meta.contact);
    json.member("reference", fmt::format("{}", fmt::join(references, "\n")));
    if (meta.thumbnail) json.member("texture", materials.add_texture({meta.thumbnail}));
    json.member("allowedUserName", users[meta.terms[LicenseTerm::performer]]);
    json.member("violentUssageName", allowed_if(meta.terms[LicenseTerm::violence] != 0));
    json.member("sexualUssageName", allowed_if(meta.terms[LicenseTerm::sex] != 0));
    json.member("commercialUssageName", allowed_if(meta.terms[LicenseTerm::commerce] == 2));
    const bool is_other = meta.creative_commons.empty() && !meta.license_url.empty();
    json.member("licenseName", is_other                        ? "Other"
                               : meta.creative_commons.empty() ? "Redistribution_Prohibited"
                                                               : meta.creative_commons);
    json.member("otherLicenseUrl", is_other ? meta.license_url : "").member("otherPermissionUrl", meta.permission_url);
    json.end_object();
}

void write_old_humanoid(JsonWriter& json, const Avatar& avatar, const NodeNumbers& numbers) {
    json.key("humanoid").begin_object().key("humanBones").begin_array();
    for (const auto& [name, node] : avatar.bones)
        json.begin_object()
            .member("bone", name)
            .member("node", numbers[node])
            .member("useDefaultValues", true)
            .end_object();
    // Unity's defaults, since UniVRM reads an absent one as 0 in some versions.
    json.end_array().member("armStretch", 0.05F).member("legStretch", 0.05F).member("feetSpacing", 0);
    for (const char* twist : {"upperArmTwist", "lowerArmTwist", "upperLegTwist", "lowerLegTwist"})
        json.member(twist, 0.5F);
    json.member("hasTranslationDoF", false).end_object();
}

void write_old_first_person(JsonWriter& json, const Scene& scene, const NodeNumbers& numbers) {
    constexpr std::string_view flags[] = {"Auto", "Both", "ThirdPersonOnly", "FirstPersonOnly"};
    constexpr std::string_view ranges[] = {"lookAtHorizontalInner", "lookAtHorizontalOuter", "lookAtVerticalDown",
                                           "lookAtVerticalUp"};
    const Avatar& avatar = *scene.avatar;
    const NodeIndex head = std::ranges::find(avatar.bones, "head", [](const auto& bone) { return bone.first; })->second;
    json.key("firstPerson").begin_object().member("firstPersonBone", numbers[head]);
    write_unity_vector(json, "firstPersonBoneOffset", avatar.view_point);
    std::vector<FirstPerson> seen_by(scene.meshes.size());
    for (const auto& [node, flag] : avatar.first_person) seen_by[*scene.nodes[node].mesh] = flag;
    json.key("meshAnnotations").begin_array();
    for (size_t mesh = 0; mesh < seen_by.size(); ++mesh)
        json.begin_object()
            .member("mesh", mesh)
            .member("firstPersonFlag", flags[static_cast<int>(seen_by[mesh])])
            .end_object();
    const LookAt look_at = avatar.look_at.value_or(LookAt());
    json.end_array().member("lookAtTypeName", look_at.uses_expressions ? "BlendShape" : "Bone");
    for (size_t i = 0; i < look_at.ranges.size(); ++i) {
        const LookAt::Range& range = look_at.ranges[i];
        json.key(ranges[i]).begin_object().member("xRange", range.input).member("yRange", range.output);
        json.key("curve")
            .array(range.curve.empty() ? std::vector<float>{0, 0, 0, 1, 1, 1, 1, 0} : range.curve)
            .end_object();
    }
    json.end_object();
}

void write_material_value(JsonWriter& json, std::string_view material, std::string_view property, Vec4 value) {
    json.begin_object().member("materialName", material).member("propertyName", property);
    json.member("targetValue", value).end_object();
}

void write_blend_shape_group(JsonWriter& json, const Scene& scene, const Expression& expression) {
    const ExpressionPreset* preset = preset_named(expression.name);
    std::string name = preset ? std::string(preset->old_name) : expression.name;
    // The programs that drive these in VRM 0.x spell them with a capital.
    if (expression.is_tracked && name[0] >= 'a') name[0] -= 'a' - 'A';
    json.begin_object().member("name", name);
    json.member("presetName", preset && preset->name != "surprised" ? lower_case(name) : "unknown");
    json.key("binds").begin_array();
    for (const auto& [node, target, weight] : expression.binds) {
        json.begin_object().member("mesh", *scene.nodes[node].mesh).member("index", target);
        json.member("weight", weight * 100).end_object();
    }
    json.end_array().key("materialValues").begin_array();
    for (const auto& [material, color, value] : expression.colors)
        write_material_value(json, material, color_properties[static_cast<int>(color)], to_saved_color(color, value));
    for (const auto& [material, scale, offset] : expression.uvs)
        write_material_value(json, material, "_MainTex_ST", to_tiling(scale, offset));
    json.end_array().member("isBinary", expression.is_binary).end_object();
}

} // namespace

void write_vrm0(GltfDocument& document, GltfMaterials& materials, const Lowering& lowering, const NodeNumbers& numbers,
                std::span<const std::shared_ptr<const Material>> shaded) {
    const Scene& scene = lowering.scene;
    const Avatar& avatar = *scene.avatar;
    JsonWriter& json = document.extensions().key(document.use("VRM")).begin_object();
    json.member("exporterVersion", "unprefab").member("specVersion", "0.0");
    report_narrowed_terms(lowering, avatar.meta);
    write_old_meta(json, materials, avatar.meta);
    write_old_humanoid(json, avatar, numbers);
    write_old_first_person(json, scene, numbers);
    json.key("blendShapeMaster").begin_object().key("blendShapeGroups").begin_array();
    for (const Expression& expression : avatar.expressions) write_blend_shape_group(json, scene, expression);
    write_secondary_animation(json.end_array().end_object(), lowering, numbers);
    json.key("materialProperties").begin_array();
    for (const std::shared_ptr<const Material>& material : shaded)
        write_material_properties(json, materials, *material);
    json.end_array().end_object();
}

} // namespace unprefab
