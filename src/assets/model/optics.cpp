#include "assets/model/optics.hpp"

namespace unprefab {
namespace {

constexpr double default_range = 10;
constexpr double default_spot_degrees = 30;

} // namespace

Value camera_fields(const ImportContext& context, const ImportedCamera& camera) {
    const double scale = ModelSpace(context.scene, context.settings).scale();
    return context.objects.arena.map({{"m_Enabled", Value::of_integer(camera.is_on)},
                                      {"near clip plane", Value::of_real(camera.near_plane * scale)},
                                      {"far clip plane", Value::of_real(camera.far_plane * scale)},
                                      {"field of view", Value::of_real(camera.vertical_degrees)},
                                      {"orthographic", Value::of_integer(camera.is_orthographic)},
                                      {"orthographic size", Value::of_real(camera.orthographic_height * scale / 2)}});
}

Value light_fields(const ImportContext& context, const ImportedLight& light) {
    ObjectList& objects = context.objects;
    const double scale = ModelSpace(context.scene, context.settings).scale();
    const double range = light.range * scale;
    return objects.arena.map(
        {{"m_Enabled", Value::of_integer(light.is_on)},
         {"m_Type", Value::of_integer(static_cast<int>(light.type))},
         {"m_Color", objects.color(Vec4(light.color, 1))},
         {"m_Intensity", Value::of_real(light.intensity)},
         {"m_Range", Value::of_real(range > 0 ? range : default_range)},
         {"m_SpotAngle", Value::of_real(light.spot_degrees > 0 ? light.spot_degrees : default_spot_degrees)},
         {"m_Shadows", objects.arena.map({{"m_Type", Value::of_integer(light.casts_shadows)}})}});
}

} // namespace unprefab
