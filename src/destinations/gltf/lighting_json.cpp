#include "destinations/gltf/lighting_json.hpp"

namespace unprefab {
namespace {

void write_ambient(JsonWriter& json, const AmbientLight& ambient) {
    json.begin_object();
    switch (ambient.mode) {
    case AmbientLight::Mode::color: json.member("mode", "color").member("color", ambient.sky); break;
    case AmbientLight::Mode::gradient:
        json.member("mode", "gradient")
            .member("sky", ambient.sky)
            .member("equator", ambient.equator)
            .member("ground", ambient.ground);
        break;
    case AmbientLight::Mode::skybox: json.member("mode", "skybox").member("intensity", ambient.intensity); break;
    }
    if (ambient.harmonics) json.key("harmonics").array(*ambient.harmonics);
    json.end_object();
}

void write_fog(JsonWriter& json, const Fog& fog) {
    constexpr std::string_view modes[] = {"linear", "exponential", "exponential-squared"};
    json.begin_object().member("color", fog.color).member("mode", modes[static_cast<int>(fog.mode)]);
    if (fog.mode == Fog::Mode::linear)
        json.member("start", fog.start).member("end", fog.end);
    else
        json.member("density", fog.density);
    json.end_object();
}

void write_skybox(JsonWriter& json, const Skybox& skybox) {
    json.begin_object().member("material", skybox.material).member("shader", skybox.shader);
    if (const auto& sky = skybox.procedural) {
        json.member("exposure", skybox.exposure).member("sky_tint", sky->sky_tint).member("ground", sky->ground);
        json.member("atmosphere_thickness", sky->atmosphere_thickness).member("sun_size", sky->sun_size);
    } else if (skybox.cubemap) {
        json.member("cubemap", skybox.cubemap->path).member("exposure", skybox.exposure);
        json.member("tint", skybox.tint).member("rotation", skybox.rotation);
    }
    json.end_object();
}

} // namespace

void write_path(JsonWriter& json, std::string_view key, const AttachmentPtr& file) {
    if (file) json.member(key, file->path);
}

void write_lighting(JsonWriter& json, const Environment& environment, std::span<const Lightmap> lightmaps) {
    json.begin_object();
    if (!lightmaps.empty()) {
        json.key("lightmaps").begin_array();
        for (const Lightmap& lightmap : lightmaps) {
            write_path(json.begin_object(), "color", lightmap.color);
            write_path(json, "directions", lightmap.directions);
            write_path(json, "shadow_mask", lightmap.shadow_mask);
            json.end_object();
        }
        json.end_array();
    }
    write_path(json, "light_probes", environment.light_probes);
    if (environment.ambient) write_ambient(json.key("ambient"), *environment.ambient);
    if (environment.fog) write_fog(json.key("fog"), *environment.fog);
    if (environment.skybox) write_skybox(json.key("skybox"), *environment.skybox);
    if (environment.reflection) {
        write_path(json.key("reflection").begin_object(), "cubemap", environment.reflection);
        json.member("intensity", environment.reflection_intensity).end_object();
    }
    json.end_object();
}

void write_lightmap_use(JsonWriter& json, const LightmapUse& use) {
    json.begin_object().member("index", use.lightmap).member("uv_set", use.uv_set);
    json.member("scale", use.scale).member("offset", use.offset).end_object();
}

void write_reflection_probe(JsonWriter& json, const ReflectionProbe& probe) {
    constexpr std::string_view modes[] = {"baked", "realtime", "custom"};
    json.begin_object().member("mode", modes[static_cast<int>(probe.mode)]).member("size", probe.size);
    json.member("offset", probe.offset).member("box_projection", probe.has_box_projection);
    json.member("blend_distance", probe.blend_distance).member("importance", probe.importance);
    write_path(json.member("intensity", probe.intensity), "cubemap", probe.cubemap);
    json.end_object();
}

} // namespace unprefab
