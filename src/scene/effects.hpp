#pragma once

#include "base/field_tree.hpp"
#include "base/math.hpp"
#include "scene/attachment.hpp"
#include "scene/node_index.hpp"

#include "scene/source_asset.hpp"

#include <optional>

namespace unprefab {

struct Material;

struct CurveKey {
    float time = 0;
    float value = 0;
    float in_slope = 0;
    float out_slope = 0;
};

struct AudioSource {
    enum class Rolloff { logarithmic, linear, custom };
    NodeIndex node = no_node;
    AttachmentPtr clip;
    bool is_enabled = true;
    bool plays_on_awake = false;
    bool loops = false;
    bool is_muted = false;
    float volume = 1;
    float pitch = 1;
    /// From 0 for a sound that is heard alike everywhere to 1 for one that comes from its node.
    float spatial_blend = 0;
    float min_distance = 1;
    float max_distance = 500;
    float doppler = 1;
    Rolloff rolloff = Rolloff::logarithmic;
    /// Of a custom rolloff: the volume over the share of `max_distance`.
    std::vector<CurveKey> rolloff_curve;
};

struct ParticleRenderer {
    /// In the order of Unity's numbers.
    enum class Mode { billboard, stretched, horizontal, vertical, mesh, none };
    Mode mode = Mode::billboard;
    /// In Mode::mesh, the reference to that mesh.
    FieldTree mesh_reference;
    std::shared_ptr<const Material> material;
    /// In Mode::mesh, if the mesh is among the inputs.
    SourceAsset mesh;
    // In Mode::stretched: the length as a multiple of the width, and the metres more for each metre a second.
    float length_scale = 2;
    float velocity_scale = 0;
};

struct ParticleSystem {
    NodeIndex node = no_node;
    /// The modules that are switched on, under Unity's names and in its axes, as docs/levels.md describes them.
    FieldTree settings;
    std::optional<ParticleRenderer> renderer;
};

} // namespace unprefab
