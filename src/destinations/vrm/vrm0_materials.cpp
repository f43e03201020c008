#include "destinations/vrm/vrm0_materials.hpp"

#include "scene/expression.hpp"

#include <algorithm>

namespace unprefab {
namespace {

// In the order of MToon's numbers.
enum class RenderMode { opaque, cutout, transparent, transparent_with_depth };

RenderMode render_mode_of(const Material& material) {
    if (material.alpha_mode != AlphaMode::blend)
        return material.alpha_mode == AlphaMode::mask ? RenderMode::cutout : RenderMode::opaque;
    return material.toon->blends_with_depth_write ? RenderMode::transparent_with_depth : RenderMode::transparent;
}

/// One that blends must come after the sky.
int render_queue_of(const Material& material) {
    constexpr int first_after_sky = 2501;
    if (material.alpha_mode == AlphaMode::blend) return std::max(material.render_state().queue, first_after_sky);
    return material.alpha_mode == AlphaMode::mask ? RenderState::cutout_queue : RenderState::geometry_queue;
}

void write_float_properties(JsonWriter& json, const Material& material) {
    // Unity's BlendMode.
    enum Factor { zero, one, source_alpha = 5, one_minus_source_alpha = 10 };
    constexpr int mtoon_version = 39;
    const Toon& toon = *material.toon;
    const RenderMode mode = render_mode_of(material);
    const bool blends = mode >= RenderMode::transparent;
    // MToon 0.x names the two ends of the ramp from shade to light, and 1.0 its middle and its width.
    const float ramp_start = std::clamp(-toon.shading_shift - (1 - toon.shading_toony), -1.F, 1.F);
    const float ramp_end = -toon.shading_shift + (1 - toon.shading_toony);
    const CullMode cull = material.state             ? material.state->cull
                          : material.is_double_sided ? CullMode::off
                                                     : CullMode::back;
    json.key("floatProperties").begin_object().member("_MToonVersion", mtoon_version).member("_DebugMode", 0);
    json.member("_BlendMode", static_cast<int>(mode)).member("_Cutoff", material.alpha_cutoff);
    json.member("_SrcBlend", int{blends ? source_alpha : one})
        .member("_DstBlend", int{blends ? one_minus_source_alpha : zero});
    json.member("_ZWrite", int{mode != RenderMode::transparent})
        .member("_AlphaToMask", int{mode == RenderMode::cutout});
    json.member("_CullMode", static_cast<int>(cull)).member("_BumpScale", material.normal_scale);
    json.member("_ShadeShift", ramp_start);
    json.member("_ShadeToony", ramp_start < 1 ? std::clamp((1 - ramp_end) / (1 - ramp_start), 0.F, 1.F) : 1);
    json.member("_ReceiveShadowRate", 1).member("_ShadingGradeRate", 1).member("_LightColorAttenuation", 0);
    json.member("_IndirectLightIntensity", 1 - toon.gi_equalization).member("_RimLightingMix", toon.rim_lighting_mix);
    json.member("_RimFresnelPower", toon.rim_power).member("_RimLift", toon.rim_lift);
    // In centimetres, or in hundredths of half the screen's height.
    json.member("_OutlineWidth", toon.outline_width * (toon.outline_mode == OutlineMode::screen ? 200 : 100));
    json.member("_OutlineWidthMode", static_cast<int>(toon.outline_mode)).member("_OutlineScaledMaxDistance", 1);
    json.member("_OutlineColorMode", int{toon.outline_lighting_mix > 0});
    json.member("_OutlineLightingMix", toon.outline_lighting_mix);
    json.member("_OutlineCullMode", static_cast<int>(cull == CullMode::front ? CullMode::back : CullMode::front));
    json.end_object();
}

void write_keywords(JsonWriter& json, const Material& material) {
    const Toon& toon = *material.toon;
    json.key("keywordMap").begin_object();
    if (material.normal_map) json.member("_NORMALMAP", true);
    if (material.alpha_mode == AlphaMode::mask) json.member("_ALPHATEST_ON", true);
    if (material.alpha_mode == AlphaMode::blend) json.member("_ALPHABLEND_ON", true);
    if (toon.outline_mode != OutlineMode::none) {
        json.member(
            toon.outline_mode == OutlineMode::world ? "MTOON_OUTLINE_WIDTH_WORLD" : "MTOON_OUTLINE_WIDTH_SCREEN", true);
        json.member(toon.outline_lighting_mix > 0 ? "MTOON_OUTLINE_COLOR_MIXED" : "MTOON_OUTLINE_COLOR_FIXED", true);
    }
    json.end_object();
}

} // namespace

void write_material_properties(JsonWriter& json, GltfMaterials& materials, Material material) {
    constexpr std::string_view render_types[] = {"Opaque", "TransparentCutout", "Transparent"};
    json.begin_object().member("name", material.name).member("renderQueue", render_queue_of(material));
    if (!material.toon) {
        json.member("shader", "VRM_USE_GLTFSHADER");
        for (const char* key : {"floatProperties", "vectorProperties", "textureProperties", "keywordMap", "tagMap"})
            json.key(key).begin_object().end_object();
        json.end_object();
        return;
    }
    write_float_properties(json.member("shader", "VRM/MToon"), material);

    const Toon& toon = *material.toon;
    const std::pair<std::string_view, const TextureUse*> slots[] = {{"_MainTex", &material.base_color_map},
                                                                    {"_ShadeTexture", &toon.shade_map},
                                                                    {"_BumpMap", &material.normal_map},
                                                                    {"_SphereAdd", &toon.matcap_map},
                                                                    {"_EmissionMap", &material.emission_map},
                                                                    {"_RimTexture", &toon.rim_map},
                                                                    {"_OutlineWidthTexture", &toon.outline_width_map}};
    json.key("textureProperties").begin_object();
    for (const auto& [name, map] : slots)
        if (*map) json.member(name, materials.add_texture(*map));
    json.end_object().key("vectorProperties").begin_object();
    // A map's vector has the offset first, unlike an expression's.
    const std::vector<TextureUse*> maps = mesh_maps(material);
    const Vec4 tiling = maps.empty() ? Vec4(1, 1, 0, 0) : to_tiling(maps.front()->scale, maps.front()->offset);
    for (const auto& [name, map] : slots)
        json.member(name,
                    map == &material.base_color_map ? Vec4(tiling.z, tiling.w, tiling.x, tiling.y) : Vec4(0, 0, 1, 1));
    for (size_t index = 0; index < std::size(color_properties); ++index)
        if (const auto color = static_cast<MaterialColor>(index); color != MaterialColor::matcap)
            json.member(color_properties[index], to_saved_color(color, color_of(material, color)));
    write_keywords(json.end_object(), material);
    json.key("tagMap").begin_object().member("RenderType", render_types[static_cast<int>(material.alpha_mode)]);
    json.end_object().end_object();
}

} // namespace unprefab
