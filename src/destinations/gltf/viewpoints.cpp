#include "destinations/gltf/viewpoints.hpp"

namespace unprefab {
namespace {

JsonWriter& write_camera_members(JsonWriter& json, const Camera& camera) {
    const std::string_view type = camera.is_orthographic ? "orthographic" : "perspective";
    json.member("type", type).key(type).begin_object();
    if (camera.is_orthographic)
        json.member("xmag", camera.half_height).member("ymag", camera.half_height);
    else
        json.member("yfov", camera.vertical_fov);
    return json.member("znear", camera.near).member("zfar", camera.far).end_object();
}

} // namespace

void write_light(JsonWriter& json, const Light& light, std::string_view further_members) {
    constexpr std::string_view kinds[] = {"directional", "point", "spot"};
    json.begin_object()
        .member("type", kinds[static_cast<int>(light.kind)])
        .member("color", light.color)
        .member("intensity", light.intensity * photometric_factor(light));
    if (light.range > 0) json.member("range", light.range);
    if (light.kind == Light::Kind::spot)
        json.key("spot")
            .begin_object()
            .member("innerConeAngle", light.inner_cone_angle)
            .member("outerConeAngle", light.outer_cone_angle)
            .end_object();
    json.raw(further_members).end_object();
}

void write_camera(JsonWriter& json, const Camera& camera) {
    write_camera_members(json.begin_object(), camera).end_object();
}

void write_lights(GltfDocument& document, const Scene& scene) {
    if (scene.lights.empty()) return;
    JsonWriter& json =
        document.extensions().key(document.use("KHR_lights_punctual")).begin_object().key("lights").begin_array();
    for (const Light& light : scene.lights) write_light(json, light);
    json.end_array().end_object();
}

void write_cameras(GltfDocument& document, const Scene& scene) {
    for (const Camera& camera : scene.cameras)
        write_camera_members(document.begin("cameras").json, camera).end_object();
}

} // namespace unprefab
