#include "convert/camera.hpp"

#include "convert/safe_numbers.hpp"
#include "convert/viewpoint.hpp"

#include "formats/value_math.hpp"

#include <glm/trigonometric.hpp>

namespace unprefab {

void convert_camera(SceneBuilder& builder, const Component& component) {
    if (!builder.is_wanted(component)) return;
    constexpr float nearest = 1e-5F;
    constexpr float farthest = 1e20F;
    const Value fields = component.fields;
    Camera camera{.is_orthographic = fields["orthographic"].flag(),
                  .vertical_fov = glm::radians(bounded(fields["field of view"], 60, nearest, 179)),
                  .half_height = bounded(fields["orthographic size"], 5, nearest, farthest),
                  .near = bounded(fields["near clip plane"], 0.3F, nearest, farthest)};
    camera.far = bounded(fields["far clip plane"], 1000, 1.01F * camera.near, 2 * farthest);
    camera.culling_mask = static_cast<uint32_t>(fields["m_CullingMask"]["m_Bits"].integer(UINT32_MAX));
    camera.depth = finite_or_zero(fields["m_Depth"].real());
    camera.has_target_texture = !Reference::of(fields["m_TargetTexture"]).is_null();
    constexpr int64_t solid_color = 2;
    camera.shows_sky = fields["m_ClearFlags"].integer() != solid_color;
    camera.background = finite_or_zero(srgb_to_linear(Vec3(color_of(fields["m_BackGroundColor"]))));
    const NodeIndex node = add_viewpoint(builder, component, "camera");
    builder.scene.nodes[node].camera = builder.scene.cameras.size();
    builder.scene.cameras.push_back(camera);
}

} // namespace unprefab
