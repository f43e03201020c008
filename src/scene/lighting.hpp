#pragma once

#include "base/math.hpp"
#include "scene/attachment.hpp"
#include "scene/node_index.hpp"

#include <array>
#include <optional>

namespace unprefab {

/// Nine RGB coefficients of radiance, in the usual real basis of spherical harmonics.
using Harmonics = std::array<Vec3, 9>;

struct Lightmap {
    /// An EXR. Null if it could not be read, and then the others are too.
    AttachmentPtr color;
    AttachmentPtr directions;
    AttachmentPtr shadow_mask;
};

/// Where a node's mesh lies in a lightmap.
struct LightmapUse {
    NodeIndex node = no_node;
    /// An index into Scene::lightmaps.
    uint32_t lightmap = 0;
    int uv_set = 1;
    Vec2 scale{1};
    Vec2 offset{0};
};

struct ReflectionProbe {
    enum class Mode { baked, realtime, custom };
    NodeIndex node = no_node;
    Mode mode = Mode::baked;
    /// The box lies along the world's axes.
    Vec3 size{0};
    Vec3 offset{0};
    bool has_box_projection = false;
    float blend_distance = 0;
    int64_t importance = 1;
    float intensity = 1;
    AttachmentPtr cubemap;
};

struct AmbientLight {
    enum class Mode { color, gradient, skybox };
    Mode mode = Mode::color;
    /// Also the one colour of Mode::color.
    Vec3 sky{0};
    Vec3 equator{0};
    Vec3 ground{0};
    float intensity = 1;
    /// What Unity made of the skybox, if it saved that.
    std::optional<Harmonics> harmonics;
};

struct Fog {
    enum class Mode { linear, exponential, exponential_squared };
    Mode mode = Mode::linear;
    Vec3 color{0};
    float start = 0;
    float end = 0;
    float density = 0;
};

struct Skybox {
    struct Procedural {
        Vec3 sky_tint{0};
        Vec3 ground{0};
        float atmosphere_thickness = 1;
        float sun_size = 0;
    };
    std::string material;
    std::string shader;
    float exposure = 1;
    std::optional<Procedural> procedural;
    /// Null for a procedural sky, and for one that could not be read.
    AttachmentPtr cubemap;
    Vec3 tint{1};
    Quat rotation{1, 0, 0, 0};
};

/// A volume of URP, HDRP or the Post Processing package, with what its profile overrides.
struct PostProcessVolume {
    struct Bloom {
        float intensity = 0;
        /// Linear.
        float threshold = 1;
    };
    enum class Tonemapper { none, neutral, aces };

    NodeIndex node = no_node;
    bool is_global = true;
    float priority = 0;
    std::optional<Bloom> bloom;
    std::optional<Tonemapper> tonemapper;
    /// In stops, applied to the finished picture.
    std::optional<float> post_exposure;
    /// HDRP's exposure value at ISO 100, if it is fixed.
    std::optional<float> fixed_exposure;
    /// The names of the profile's other active effects.
    std::vector<std::string> other_effects;
};

/// The lighting of a whole Unity scene.
struct Environment {
    /// no_node, or the top of its part of a combined scene.
    NodeIndex node = no_node;
    /// A JSON file, as schemas/light-probes.schema.json describes it.
    AttachmentPtr light_probes;
    std::optional<AmbientLight> ambient;
    std::optional<Fog> fog;
    std::optional<Skybox> skybox;
    /// The cubemap that is reflected outside all probes.
    AttachmentPtr reflection;
    float reflection_intensity = 1;
};

} // namespace unprefab
