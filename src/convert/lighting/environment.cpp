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

AmbientLight ambient_of(const SceneBuilder& builder, Value fields, Value baked) {
    constexpr int64_t skybox = 0;
    constexpr int64_t gradient = 1;
    constexpr int64_t flat = 3;
    const int64_t mode = fields["m_AmbientMode"].integer();
    const auto color = [&](std::string_view name) { return linear_color(color_of(fields[name], Vec4(0))); };
    // Unity 4 had only the one colour.
    if (fields["m_AmbientLight"]) return {AmbientLight::Mode::color, color("m_AmbientLight")};
    if (mode == gradient)
        return {AmbientLight::Mode::gradient, color("m_AmbientSkyColor"), color("m_AmbientEquatorColor"),
                color("m_AmbientGroundColor")};
    if (mode == flat || (mode == skybox && Reference::of(fields["m_SkyboxMaterial"]).is_null()))
        return {AmbientLight::Mode::color, color("m_AmbientSkyColor")};
    AmbientLight ambient{.mode = AmbientLight::Mode::skybox,
                         .intensity = bounded(fields["m_AmbientIntensity"], 1, 0, largest)};
    const Value harmonics = fields["m_AmbientProbe"].or_else(baked);
    if (std::ranges::any_of(harmonics.children(), [](Value number) { return number.real() != 0; }))
        ambient.harmonics = harmonics_of(harmonics, builder.mirror);
    return ambient;
}

std::optional<Fog> fog_of(Value fields) {
    if (!fields["m_Fog"].flag()) return std::nullopt;
    const int64_t mode = fields["m_FogMode"].integer();
    return Fog{mode == 1   ? Fog::Mode::linear
               : mode == 2 ? Fog::Mode::exponential
                           : Fog::Mode::exponential_squared,
               linear_color(color_of(fields["m_FogColor"])), bounded(fields["m_LinearFogStart"], 0, -largest, largest),
               bounded(fields["m_LinearFogEnd"], 0, -largest, largest), bounded(fields["m_FogDensity"], 0, 0, largest)};
}

template <class T>
T property(const SavedMaterial::ByName<T>& saved, std::string_view name, T fallback) {
    const auto found = saved.find(name);
    return found != saved.end() && is_finite(Vec4(found->second)) ? found->second : fallback;
}

/// The fallbacks are those of Unity's default sky.
void read_procedural_sky(const SavedMaterial& sky, Skybox& skybox) {
    skybox.exposure = property(sky.numbers, "_Exposure", 1.3F);
    skybox.procedural = {linear_color(property(sky.colors, "_SkyTint", Vec4(0.5F))),
                         linear_color(property(sky.colors, "_GroundColor", Vec4(0.369F, 0.349F, 0.341F, 1))),
                         property(sky.numbers, "_AtmosphereThickness", 1.0F), property(sky.numbers, "_SunSize", 0.04F)};
}

AttachmentPtr sky_cubemap(Context& context, const SavedMaterial& sky, std::string_view shader) {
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

void read_textured_sky(SceneBuilder& builder, const SavedMaterial& sky, Skybox& skybox) {
    skybox.cubemap = sky_cubemap(builder.context, sky, skybox.shader);
    skybox.exposure = property(sky.numbers, "_Exposure", 1.0F);
    // A tint of mid grey changes nothing.
    skybox.tint = linear_color(property(sky.colors, "_Tint", Vec4(0.5F))) / srgb_to_linear(0.5F);
    const float turn = glm::radians(property(sky.numbers, "_Rotation", 0.0F));
    skybox.rotation = builder.mirror(glm::angleAxis(-turn, Vec3(0, 1, 0)));
}

/// That of the first camera with a Skybox component, or else the scene's.
std::optional<ObjectKey> sky_material(const SceneBuilder& builder, const Component& settings) {
    for (const GameObject& object : builder.hierarchy.objects())
        if (const Component* own = object.find(ClassId::skybox);
            own && own->is_enabled() && builder.is_active(own->owner) && object.find(ClassId::camera))
            if (const std::optional<ObjectKey> key = builder.hierarchy.asset_at(*own, own->fields["m_CustomSkybox"]))
                return key;
    return builder.hierarchy.asset_at(settings, settings.fields["m_SkyboxMaterial"]);
}

std::optional<Skybox> skybox_of(SceneBuilder& builder, const Component& settings) {
    const std::optional<ObjectKey> key = sky_material(builder, settings);
    if (!key) return std::nullopt;
    const bool is_default = key->asset->built_in != BuiltIn::no;
    const SavedMaterial sky =
        is_default ? SavedMaterial{.name = "Default-Skybox"} : load_material(builder.context.library, *key);
    const std::string_view shader = is_default ? procedural : std::string_view(find_shader(builder.context, sky).name);
    Skybox skybox{std::string(sky.name), std::string(shader)};
    if (shader == procedural)
        read_procedural_sky(sky, skybox);
    else
        builder.attempt(no_object, [&] { read_textured_sky(builder, sky, skybox); });
    return skybox;
}

} // namespace

void read_render_settings(SceneBuilder& builder, const Component& settings, Value baked_ambient,
                          Environment& environment) {
    environment.ambient = ambient_of(builder, settings.fields, baked_ambient);
    environment.fog = fog_of(settings.fields);
    builder.attempt(no_object, [&] { environment.skybox = skybox_of(builder, settings); });
}

} // namespace unprefab
