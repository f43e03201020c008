#include "convert/light.hpp"

#include "assets/script.hpp"
#include "convert/project_settings.hpp"
#include "convert/safe_numbers.hpp"
#include "convert/source_asset.hpp"
#include "convert/viewpoint.hpp"
#include "formats/value_math.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <numbers>

namespace unprefab {
namespace {

constexpr float largest_value = 1e12F;

/// Each scriptable pipeline adds a script of its own to a light. A player may hold only that script's name.
Pipeline pipeline_of(const SceneBuilder& builder, ObjectIndex object, const ProjectSettings& project) {
    for (const Component& component : builder.hierarchy[object].components) {
        if (component.class_id != ClassId::mono_behaviour) continue;
        const Value fields = component.fields;
        if (fields["m_UsePipelineSettings"]) return Pipeline::universal;
        if (fields["m_LightDimmer"].or_else(fields["lightDimmer"])) return Pipeline::high_definition;
        std::string name;
        Report().attempt(Level::info, {},
                         [&] { name = builder.context.library.scripts().class_of(builder.hierarchy, component).name; });
        if (name == "HDAdditionalLightData") return Pipeline::high_definition;
        if (name == "UniversalAdditionalLightData" || name == "LWRPAdditionalLightData") return Pipeline::universal;
    }
    return project.has_scriptable_pipeline ? Pipeline::universal : Pipeline::built_in;
}

/// The linear colour of a black body, with 1 in its strongest channel. Krystek's fit gives its chromaticity.
Vec3 color_of_temperature(float kelvin) {
    const float t = kelvin;
    const float u = (0.860117757F + 1.54118254e-4F * t + 1.28641212e-7F * t * t) /
                    (1 + 8.42420235e-4F * t + 7.08145163e-7F * t * t);
    const float v = (0.317398726F + 4.22806245e-5F * t + 4.20481691e-8F * t * t) /
                    (1 - 2.89741816e-5F * t + 1.61456053e-7F * t * t);
    const Vec3 xyz(3 * u, 2 * v, 4 - u - 10 * v);
    const Mat3 to_rgb(3.2406F, -0.9689F, 0.0557F, -1.5372F, 1.8758F, -0.2040F, -0.4986F, 0.0415F, 1.0570F);
    const Vec3 color = glm::max(to_rgb * xyz, 0.0F);
    return color / std::max({color.r, color.g, color.b});
}

/// Unity's GammaToLinearSpace.
float to_linear(float value) {
    return value < 1 ? srgb_to_linear(value) : std::pow(value, 2.2F);
}

/// Sets the colour, and the intensity in the terms of Unity's shaders.
void read_color(Value fields, float intensity, const ProjectSettings& project, Light& light) {
    const Pipeline pipeline = light.pipeline;
    const bool is_scriptable = pipeline != Pipeline::built_in;
    const bool is_linear = pipeline == Pipeline::high_definition ||
                           (!project.is_gamma_space && (is_scriptable || project.has_linear_intensity));
    const Vec3 saved(color_of(fields["m_Color"]));
    const Vec3 tint = is_finite(saved) ? glm::clamp(saved, 0.0F, 1e3F) : Vec3(1);
    // Otherwise the intensity scales the colour while that is still in gamma space.
    const float inside = is_linear || intensity == 0 ? 1 : intensity;
    Vec3 color(to_linear(tint.r * inside), to_linear(tint.g * inside), to_linear(tint.b * inside));
    if (is_linear && fields["m_UseColorTemperature"].flag() && (is_scriptable || project.has_color_temperature))
        color *= color_of_temperature(bounded(fields["m_ColorTemperature"], 6570, 1000, 20000));
    const float unit = std::max({to_linear(inside), color.r, color.g, color.b, std::numeric_limits<float>::min()});
    light.color = color / unit;
    light.intensity = std::min(unit * (intensity / inside), largest_value);
}

/// HDRP's own script, if it says that what is saved as a point light is an area light; else absent.
Value hdrp_area_settings(const GameObject& object) {
    for (const Component& component : object.components)
        if (component.fields["m_PointlightHDType"].flag() ||
            component.fields["m_LightTypeExtent"].or_else(component.fields["lightTypeExtent"]).flag())
            return component.fields;
    return {};
}

Light::Kind kind_of(Value fields) {
    using enum Light::Kind;
    // Unity 2023.2 added HDRP's pyramid and box, which are spots, and its tube.
    constexpr Light::Kind kinds[] = {spot, directional, point, area, area, spot, spot, area};
    const auto type = static_cast<size_t>(fields["m_Type"].integer());
    return type < std::size(kinds) ? kinds[type] : area;
}

Light::Mode mode_of(Value fields) {
    constexpr int64_t mixed = 1;
    constexpr int64_t baked = 2;
    const int64_t mode = fields["m_Lightmapping"].integer();
    return mode == baked ? Light::Mode::baked : mode == mixed ? Light::Mode::mixed : Light::Mode::realtime;
}

} // namespace

std::function<float(float)> intensity_mapping(const SceneBuilder& builder, const Component& component, Light light) {
    const ProjectSettings& project = project_settings(builder.context, builder.hierarchy.asset());
    return [=, &project, fields = component.fields](float saved) mutable {
        read_color(fields, std::clamp(saved, 0.0F, largest_value), project, light);
        return light.intensity * photometric_factor(light);
    };
}

void convert_light(SceneBuilder& builder, const Component& component) {
    if (!builder.is_wanted(component)) return;
    const Value fields = component.fields;
    const ProjectSettings& project = project_settings(builder.context, builder.hierarchy.asset());
    Light light{.kind = kind_of(fields),
                .pipeline = pipeline_of(builder, component.owner, project),
                .area_size = glm::abs(Vec2(finite_or_zero(vec3_of(fields["m_AreaSize"])))),
                .mode = mode_of(fields),
                .shadows = static_cast<Light::Shadows>(bounded(fields["m_Shadows"]["m_Type"], 0, 0, 2)),
                .has_cookie = !Reference::of(fields["m_Cookie"]).is_null(),
                .shadow_strength = bounded(fields["m_Shadows"]["m_Strength"], 1, 0, 1),
                .culling_mask = static_cast<uint32_t>(fields["m_CullingMask"]["m_Bits"].integer(UINT32_MAX))};
    if (const Value area = hdrp_area_settings(builder.hierarchy[component.owner]);
        area && light.kind == Light::Kind::point) {
        light.kind = Light::Kind::area;
        light.area_size = {bounded(area["m_ShapeWidth"], 0.5F, 0, largest_value),
                           bounded(area["m_ShapeHeight"], 0.5F, 0, largest_value)};
    }
    constexpr int64_t first_angular_spot = 5;
    if (light.kind == Light::Kind::spot && fields["m_Type"].integer() >= first_angular_spot)
        builder.warn(Code::approximated, component.owner, "a pyramid or box light shines as a cone");
    if (light.kind != Light::Kind::directional) light.range = bounded(fields["m_Range"], 10, 1e-4F, largest_value);
    read_color(fields, bounded(fields["m_Intensity"], 1, 0, largest_value), project, light);
    const float cone = bounded(fields["m_SpotAngle"], 30, 0.01F, 179.9F);
    light.outer_cone_angle = glm::radians(cone / 2);
    light.inner_cone_angle = glm::radians(bounded(fields["m_InnerSpotAngle"], 0.7F * cone, 0, 0.999F * cone) / 2);
    // A destination that cannot show the cookie says so, whether or not the texture is there.
    Report().attempt(Level::info, {}, [&] {
        if (const auto key = builder.hierarchy.asset_at(component, fields["m_Cookie"]))
            light.cookie = source_asset(*key);
    });
    const NodeIndex node = add_viewpoint(builder, component, "light");
    builder.scene.nodes[node].light = builder.scene.lights.size();
    builder.scene.lights.push_back(light);
}

} // namespace unprefab
