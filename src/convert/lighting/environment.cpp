#include "convert/lighting/environment.hpp"

#include "convert/lighting/images.hpp"
#include "convert/lighting/probes.hpp"
#include "convert/material/shader_lookup.hpp"
#include "convert/safe_numbers.hpp"
#include "formats/value_math.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace unprefab {
namespace {

constexpr float largest = 1e9F;
constexpr std::string_view procedural = "Skybox/Procedural";

Vec3 linear_color(Vec4 saved) {
    return glm::max(finite_or_zero(srgb_to_linear(Vec3(saved))), 0.0F);
}

void add_ambient(const SceneBuilder& builder, Value fields, Value baked, JsonWriter& json) {
    constexpr int64_t skybox = 0;
    constexpr int64_t gradient = 1;
    constexpr int64_t flat = 3;
    const int64_t mode = fields["m_AmbientMode"].integer();
    const auto color = [&](std::string_view name) { return linear_color(color_of(fields[name], Vec4(0))); };
    json.key("ambient").begin_object();
    if (mode == gradient) {
        json.member("mode", "gradient").member("sky", color("m_AmbientSkyColor"));
        json.member("equator", color("m_AmbientEquatorColor")).member("ground", color("m_AmbientGroundColor"));
    } else if (mode == flat || (mode == skybox && Reference::of(fields["m_SkyboxMaterial"]).is_null())) {
        json.member("mode", "color").member("color", color("m_AmbientSkyColor"));
    } else {
        json.member("mode", "skybox").member("intensity", bounded(fields["m_AmbientIntensity"], 1, 0, largest));
        const Value harmonics = fields["m_AmbientProbe"].or_else(baked);
        if (std::ranges::any_of(harmonics.children(), [](Value number) { return number.real() != 0; }))
            write_harmonics(json.key("harmonics"), harmonics, builder.mirror);
    }
    json.end_object();
}

void add_fog(Value fields, JsonWriter& json) {
    if (!fields["m_Fog"].flag()) return;
    const int64_t mode = fields["m_FogMode"].integer();
    json.key("fog").begin_object().member("color", linear_color(color_of(fields["m_FogColor"])));
    if (mode == 1) {
        json.member("mode", "linear").member("start", bounded(fields["m_LinearFogStart"], 0, -largest, largest));
        json.member("end", bounded(fields["m_LinearFogEnd"], 0, -largest, largest));
    } else {
        json.member("mode", mode == 2 ? "exponential" : "exponential-squared");
        json.member("density", bounded(fields["m_FogDensity"], 0, 0, largest));
    }
    json.end_object();
}

template <class T>
T property(const SavedMaterial::ByName<T>& saved, std::string_view name, T fallback) {
    const auto found = saved.find(name);
    return found != saved.end() && is_finite(Vec4(found->second)) ? found->second : fallback;
}

/// The fallbacks are those of Unity's default sky.
void add_procedural_sky(const SavedMaterial& sky, JsonWriter& json) {
    json.member("exposure", property(sky.numbers, "_Exposure", 1.3F));
    json.member("sky_tint", linear_color(property(sky.colors, "_SkyTint", Vec4(0.5F))));
    json.member("ground", linear_color(property(sky.colors, "_GroundColor", Vec4(0.369F, 0.349F, 0.341F, 1))));
    json.member("atmosphere_thickness", property(sky.numbers, "_AtmosphereThickness", 1.0F));
    json.member("sun_size", property(sky.numbers, "_SunSize", 0.04F));
}

std::string sky_cubemap(Context& context, const SavedMaterial& sky, std::string_view shader) {
    const auto texture = [&](std::string_view name) -> std::optional<ObjectKey> {
        const auto slot = sky.textures.find(name);
        if (slot == sky.textures.end()) return std::nullopt;
        return context.library.resolve(*slot->second.from, slot->second.reference);
    };
    if (shader == "Skybox/Panoramic") {
        if (const auto key = texture("_MainTex")) return attach_lighting_image(context, *key, LightingImage::panorama);
    } else if (shader != "Skybox/6 Sided" && !shader.ends_with("Mobile/Skybox")) {
        if (const auto key = texture("_Tex")) return attach_lighting_image(context, *key, LightingImage::cubemap);
    }
    const std::array sides{texture("_LeftTex"), texture("_RightTex"), texture("_UpTex"),
                           texture("_DownTex"), texture("_FrontTex"), texture("_BackTex")};
    if (sides == decltype(sides){})
        fail(Code::not_converted, "the sky {} was left out, since it is drawn by {} from no known texture", sky.name,
             shader);
    return attach_six_sides(context, sides, sky.name);
}

void add_textured_sky(SceneBuilder& builder, const SavedMaterial& sky, std::string_view shader, JsonWriter& json) {
    json.member("cubemap", sky_cubemap(builder.context, sky, shader));
    // A tint of mid grey changes nothing.
    const Vec3 tint = linear_color(property(sky.colors, "_Tint", Vec4(0.5F))) / srgb_to_linear(0.5F);
    json.member("exposure", property(sky.numbers, "_Exposure", 1.0F)).member("tint", tint);
    const float turn = glm::radians(property(sky.numbers, "_Rotation", 0.0F));
    json.member("rotation", builder.mirror(glm::angleAxis(-turn, Vec3(0, 1, 0))));
}

void add_skybox(SceneBuilder& builder, const Component& settings, JsonWriter& lighting) {
    const std::optional<ObjectKey> key = builder.hierarchy.asset_at(settings, settings.fields["m_SkyboxMaterial"]);
    if (!key) return;
    const bool is_default = key->asset->built_in != BuiltIn::no;
    const SavedMaterial sky =
        is_default ? SavedMaterial{.name = "Default-Skybox"} : load_material(builder.context.library, *key);
    const std::string_view shader = is_default ? procedural : std::string_view(find_shader(builder.context, sky).name);
    lighting.key("skybox").begin_object().member("material", sky.name).member("shader", shader);
    if (shader == procedural)
        add_procedural_sky(sky, lighting);
    else
        builder.attempt(no_object, [&] { add_textured_sky(builder, sky, shader, lighting); });
    lighting.end_object();
}

} // namespace

void add_environment(SceneBuilder& builder, const Component& render_settings, Value baked_ambient,
                     JsonWriter& lighting) {
    add_ambient(builder, render_settings.fields, baked_ambient, lighting);
    add_fog(render_settings.fields, lighting);
    builder.attempt(no_object, [&] { add_skybox(builder, render_settings, lighting); });
}

} // namespace unprefab
