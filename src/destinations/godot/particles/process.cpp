#include "destinations/godot/particles/process.hpp"

#include "destinations/godot/particles/varying.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

namespace unprefab::godot {
namespace {

Vec3 vector_of(FieldView field, Vec3 fallback) {
    return {VaryingNumber(field["x"], fallback.x).mean(), VaryingNumber(field["y"], fallback.y).mean(),
            VaryingNumber(field["z"], fallback.z).mean()};
}

/// Unity's ParticleSystemShapeType.
enum Shape {
    sphere,
    sphere_shell,
    hemisphere,
    hemisphere_shell,
    cone,
    box,
    mesh_surface,
    cone_shell,
    cone_volume,
    cone_volume_shell,
    circle,
    circle_edge,
    edge,
    mesh_renderer,
    skinned_renderer,
    box_shell,
    box_edge,
    donut,
    rectangle
};
/// ParticleProcessMaterial.EmissionShape.
enum EmissionShape { in_sphere = 1, on_sphere = 2, in_box = 3, in_ring = 6 };

class ProcessMaterial {
public:
    ProcessMaterial(ParticleSource& source, float cycle)
        : source_(source), settings_(source.settings), initial_(settings_["InitialModule"]),
          stretch_(std::max(cycle / source.lifetime(), 1.0F)) {}

    ResourcePtr make() {
        const float shortest = std::max(VaryingNumber(initial_["startLifetime"], 5).range().x, 0.0F);
        properties_.set("lifetime_randomness", rounded(1 - std::min(shortest / source_.lifetime(), 1.0F)), 0.0F);
        set_shape();
        set_motion();
        set_size();
        set_rotation();
        set_color();
        set_frames();
        return embedded_resource("ParticleProcessMaterial", std::move(properties_));
    }

private:
    /// From a share of the cycle to a share of the particle's life.
    float age_at(float time) const { return std::min(time * stretch_, 1.0F); }

    void set_range(std::string_view name, Vec2 range, float usual = 0) {
        properties_.set(fmt::format("{}_min", name), rounded(std::min(range.x, range.y)), usual)
            .set(fmt::format("{}_max", name), rounded(std::max(range.x, range.y)), usual);
    }

    void set_ring(Vec3 axis, float radius, float thickness, float height) {
        properties_.set("emission_shape", int{in_ring})
            .set("emission_ring_axis", axis)
            .set("emission_ring_height", height)
            .set("emission_ring_radius", radius)
            .set("emission_ring_inner_radius", rounded(radius * (1 - thickness)));
    }

    /// Also the speed, whose direction the shape gives.
    void set_shape() {
        const FieldView shape = settings_["ShapeModule"];
        const Vec3 angles = glm::radians(vector_of(shape["m_Rotation"], Vec3(0)));
        const Quat turn =
            source_.mirror(glm::angleAxis(angles.y, Vec3(0, 1, 0)) * glm::angleAxis(angles.x, Vec3(1, 0, 0)) *
                           glm::angleAxis(angles.z, Vec3(0, 0, 1)));
        const Vec3 forward = glm::round(turn * source_.mirror(Vec3(0, 0, 1)) * 1e4F) / 1e4F;
        const Vec3 scale = glm::abs(vector_of(
            shape["m_Scale"], Vec3(shape["boxX"].number(1), shape["boxY"].number(1), shape["boxZ"].number(1))));
        const auto type = static_cast<int>(std::clamp(shape["type"].number(-1), -1.0, 99.0));
        const bool is_shell = type == sphere_shell || type == hemisphere_shell || type == cone_shell ||
                              type == cone_volume_shell || type == circle_edge;
        const float thickness =
            std::clamp(VaryingNumber(shape["radiusThickness"], is_shell ? 0 : 1).mean(), 0.0F, 1.0F);
        const float radius = rounded(std::abs(VaryingNumber(shape["radius"], 1).mean()) *
                                     (shape["m_Scale"] ? (scale.x + scale.y) / 2 : 1));
        const auto set_box = [&](Vec3 size) {
            properties_.set("emission_shape", int{in_box})
                .set("emission_box_extents", rounded(glm::abs(turn * size) / 2.0F));
        };

        Vec3 offset = source_.mirror(vector_of(shape["m_Position"], Vec3(0)));
        Vec3 direction = forward;
        float spread = 0;
        bool is_radial = false;
        if (type >= sphere && type <= hemisphere_shell) {
            properties_.set("emission_shape", int{thickness < 0.5F ? on_sphere : in_sphere})
                .set("emission_sphere_radius", radius);
            spread = type <= sphere_shell ? 180 : 90;
            is_radial = type <= sphere_shell && VaryingNumber(initial_["gravityModifier"]).mean() == 0;
        } else if (type == cone || (type >= cone_shell && type <= cone_volume_shell)) {
            const float length = type >= cone_volume ? std::abs(VaryingNumber(shape["length"]).mean()) : 0;
            set_ring(forward, radius, thickness, length);
            offset += forward * length / 2.0F;
            spread = VaryingNumber(shape["angle"], 25).mean();
        } else if (type == circle || type == circle_edge || type == donut) {
            set_ring(forward, radius, type == donut ? 0.2F : thickness, 0);
            is_radial = true;
        } else if (type == box || type == box_shell || type == box_edge || type == rectangle) {
            set_box(type == rectangle ? Vec3(scale.x, scale.y, 0) : scale);
        } else if (type == edge) {
            set_box({2 * radius, 0, 0});
            direction = rounded(turn * Vec3(0, 1, 0));
        } else if (shape) {
            spread = 180;
            source_.losses.insert("its particles start from a point, not from a mesh or sprite");
        }
        const float randomness =
            VaryingNumber(shape["randomDirectionAmount"], static_cast<float>(shape["randomDirection"].number())).mean();
        properties_.set("emission_shape_offset", rounded(offset), Vec3(0))
            .set("direction", direction)
            .set("spread", std::clamp(rounded(glm::mix(spread, 180.0F, randomness)), 0.0F, 180.0F));
        const bool leaves_center = is_radial && randomness < 0.5F && radius > 0 && !settings_["ClampVelocityModule"];
        if (leaves_center) properties_.set("velocity_pivot", rounded(offset), Vec3(0));
        if (is_radial && !leaves_center) properties_.replace("spread", 180.0F);
        set_range(leaves_center ? "radial_velocity" : "initial_velocity",
                  VaryingNumber(initial_["startSpeed"], 5).range());
    }

    void set_motion() {
        const Vec3 force = source_.mirror(vector_of(settings_["ForceModule"], Vec3(0)));
        properties_.set("gravity",
                        rounded(source_.gravity * VaryingNumber(initial_["gravityModifier"]).mean() + force));
        if (const FieldView velocity = settings_["VelocityModule"]) {
            const Vec3 signs = source_.mirror(Vec3(1));
            Properties curves;
            for (int axis = 0; axis < 3; ++axis) {
                const VaryingNumber speed(velocity[std::string(1, "xyz"[axis])]);
                curves.set(fmt::format("curve_{}", "xyz"[axis]),
                           curve_of([&](float time) { return signs[axis] * speed.middle_at(age_at(time)); }));
                if (speed.at(0.5F).x != speed.at(0.5F).y)
                    source_.losses.insert("its velocity over lifetime is the mean of its two ends");
            }
            set_range("directional_velocity", Vec2(1));
            properties_.set("directional_velocity_curve", embedded_resource("CurveXYZTexture", std::move(curves)));
            for (const std::string_view part : {"orbitalX", "orbitalY", "orbitalZ", "radial"})
                if (VaryingNumber(velocity[part]).range() != Vec2(0))
                    source_.losses.insert("its orbital and radial velocity was left out");
        }
        if (const FieldView limit = settings_["ClampVelocityModule"]) {
            // Unity takes a share of the excess away 30 times a second, and Godot a constant amount.
            const float speed = std::abs(VaryingNumber(initial_["startSpeed"]).mean());
            const float excess = std::max(speed - VaryingNumber(limit["magnitude"], 1).mean(), 0.0F);
            set_range("damping", Vec2(std::min((15 * VaryingNumber(limit["dampen"]).mean() * excess) +
                                                   VaryingNumber(limit["drag"]).mean() * speed / 2,
                                               100.0F)));
            source_.losses.insert("its velocity limit is an even damping");
        }
    }

    void set_size() {
        const VaryingNumber over_life(settings_["SizeModule"]["curve"], 1);
        set_range("scale", VaryingNumber(initial_["startSize"], 1).range(), 1);
        if (settings_["SizeModule"] || stretch_ > 1)
            properties_.set("scale_curve",
                            embedded_resource("CurveTexture", Properties().set("curve", curve_of([&](float time) {
                                                                                   return time * stretch_ > 1
                                                                                              ? 0
                                                                                              : over_life.middle_at(
                                                                                                    age_at(time));
                                                                               }))));
        if (settings_["SizeModule"]["separateAxes"].number() != 0)
            source_.losses.insert("its size changes alike along all axes");
    }

    void set_rotation() {
        const bool is_flat =
            !source_.system.renderer || source_.system.renderer->mode < ParticleRenderer::Mode::horizontal;
        properties_.set("particle_flag_rotate_y", !is_flat, false);
        set_range("angle", -glm::degrees(VaryingNumber(initial_["startRotation"]).range()));
        set_range("angular_velocity", -glm::degrees(VaryingNumber(settings_["RotationModule"]["curve"]).at(0.5F)));
        if (initial_["rotation3D"].number() != 0 || settings_["RotationModule"]["separateAxes"].number() != 0)
            source_.losses.insert("its particles turn about one axis only");
    }

    /// Ramps, since only those reach the material unconverted in all of Godot's renderers.
    void set_color() {
        properties_
            .set("color_initial_ramp",
                 gradient_texture([&](float share) { return color_at(initial_["startColor"], share, share); }))
            .set("color_ramp", gradient_texture([&](float time) {
                     return color_at(settings_["ColorModule"]["gradient"], age_at(time));
                 }));
    }

    void set_frames() {
        const FieldView sheet = settings_["UVModule"];
        if (!sheet) return;
        if (sheet["mode"].number() != 0) source_.losses.insert("its list of sprites was left out");
        const bool is_one_row = sheet["animationType"].number() != 0;
        const float share = is_one_row ? 1 / source_.tiles().y : 1;
        const float row = is_one_row ? share * VaryingNumber(sheet["rowIndex"]).mean() : 0;
        const VaryingNumber frame(sheet["frameOverTime"]);
        const Vec2 start = row + share * VaryingNumber(sheet["startFrame"]).range();
        if (!frame.is_curve()) return set_range("anim_offset", glm::clamp(start + share * frame.range(), 0.0F, 1.0F));
        // Godot adds the offset to the speed times the share of the life that has passed.
        set_range("anim_offset", glm::clamp(start + share * frame.middle_at(0), 0.0F, 1.0F));
        set_range("anim_speed", Vec2(stretch_ * share * VaryingNumber(sheet["cycles"], 1).mean() *
                                     (frame.middle_at(1) - frame.middle_at(0))));
        if (std::abs(frame.middle_at(0) + frame.middle_at(1) - 2 * frame.middle_at(0.5F)) > 0.1F)
            source_.losses.insert("its texture sheet plays at an even speed");
    }

    ParticleSource& source_;
    FieldView settings_;
    FieldView initial_;
    /// The cycle as a multiple of the lifetime.
    float stretch_;
    Properties properties_;
};

} // namespace

float ParticleSource::lifetime() const {
    return std::clamp(VaryingNumber(settings["InitialModule"]["startLifetime"], 5).range().y, 0.01F, 1e5F);
}

Vec2 ParticleSource::tiles() const {
    const FieldView sheet = settings["UVModule"];
    if (sheet["mode"].number() != 0) return Vec2(1);
    return glm::clamp(Vec2(sheet["tilesX"].number(1), sheet["tilesY"].number(1)), 1.0F, 128.0F);
}

ResourcePtr process_material(ParticleSource& source, float cycle) {
    return ProcessMaterial(source, cycle).make();
}

float particle_reach(const ParticleSource& source) {
    const FieldView initial = source.settings["InitialModule"];
    const FieldView shape = source.settings["ShapeModule"];
    const auto largest = [](FieldView field) { return glm::length(VaryingNumber(field).range()); };
    const float life = source.lifetime();
    const float speed =
        largest(initial["startSpeed"]) + glm::length(vector_of(source.settings["VelocityModule"], Vec3(0)));
    const float pull = glm::length(source.gravity) * largest(initial["gravityModifier"]) +
                       glm::length(vector_of(source.settings["ForceModule"], Vec3(0)));
    const float start = glm::length(vector_of(shape["m_Scale"], Vec3(1))) * std::max(largest(shape["radius"]), 1.0F) +
                        glm::length(vector_of(shape["m_Position"], Vec3(0)));
    return std::min(std::ceil(start + largest(initial["startSize"]) + life * (speed + pull * life / 2)), 1e4F);
}

} // namespace unprefab::godot
