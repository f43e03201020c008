#pragma once

#include "base/math.hpp"
#include "scene/source_asset.hpp"

#include <optional>

namespace unprefab {

enum class Pipeline { built_in, universal, high_definition };

/// It shines along its node's -Z.
struct Light {
    enum class Kind { directional, point, spot, area };
    enum class Mode { realtime, mixed, baked };
    enum class Shadows { off, hard, soft };
    Kind kind = Kind::point;
    /// It says what `intensity` means, and how the light falls off.
    Pipeline pipeline = Pipeline::built_in;
    Vec3 color{1};
    /// The linear factor that the pipeline's shaders get.
    float intensity = 1;
    float range = 0; ///< 0 for no limit
    float inner_cone_angle = 0;
    float outer_cone_angle = 0; ///< from the axis, in radians
    Vec2 area_size{0};
    Mode mode = Mode::realtime;
    Shadows shadows = Shadows::off;
    bool has_cookie = false;
    /// Its path is empty if the texture is missing.
    SourceAsset cookie;
    float shadow_strength = 1;
    /// A bit for each layer that it lights.
    uint32_t culling_mask = UINT32_MAX;
};

/// From the light's `intensity` to lux for a directional light, and else to candela.
float photometric_factor(const Light& light);

/// It looks along its node's -Z.
struct Camera {
    bool is_orthographic = false;
    float vertical_fov = 1; ///< in radians
    float half_height = 1;  ///< when orthographic
    float near = 0.3F;
    float far = 1000;
    /// A bit for each layer that it shows.
    uint32_t culling_mask = UINT32_MAX;
    /// The camera with the highest is drawn last.
    float depth = 0;
    /// What it clears to where it shows no sky, or the scene has none.
    Vec3 background{0};
    bool shows_sky = true;
    bool has_target_texture = false;
};

} // namespace unprefab
