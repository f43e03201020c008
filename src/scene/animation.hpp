#pragma once

#include "base/state_machines.hpp"
#include "scene/node_index.hpp"
#include "scene/source_asset.hpp"

#include "scene/attachment.hpp"

#include <memory>

namespace unprefab {

struct Material;

/// The keys of one property, with no target, so that the characters that play a clip can share them.
struct Keys {
    enum class Interpolation { linear, step };

    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times; ///< in seconds from 0, strictly ascending
    /// The same number for each key: 3 for a position, x, y, z, w for a rotation, one for each morph target.
    std::vector<float> values;
};

struct Track {
    enum class Property {
        position,
        rotation,
        scale,
        morph_weights,
        visibility, ///< 0 or 1, in steps
        sprite,     ///< an index into SpriteRenderer::frames, in steps
        // Of the node's light or camera.
        light_color,
        light_intensity, ///< in lux or candela
        light_range,
        vertical_fov,
        // Of `material`, which only the node's mesh has.
        base_color,
        emission,
        /// One channel of a parameter of its `shading`, as the shader gets it.
        shader_parameter,
    };

    NodeIndex node = no_node;
    Property property = Property::position;
    std::shared_ptr<const Keys> keys;
    std::shared_ptr<const Material> material;
    /// Of a shader_parameter: four times its place among Shading::values, plus the channel.
    uint32_t parameter = 0;
};

struct Animation {
    struct Event {
        float time = 0;
        std::string function;
        std::string text;
        float number = 0;
        int64_t integer = 0;
    };
    /// No two of a scene are alike.
    std::string name;
    bool loops = false;
    /// At least one, each for a different target on a written node.
    std::vector<Track> tracks;
    /// The object that plays it.
    NodeIndex node = no_node;
    std::string clip_name;
    SourceAsset source;
    float duration = 0;
    std::vector<Event> events;
    /// It is the default clip of an Animation component that plays automatically.
    bool plays_at_start = false;

    /// A sound that a timeline plays. Times are in seconds.
    struct Sound {
        AttachmentPtr clip;
        float time = 0;
        /// Where in the clip it starts.
        float offset = 0;
        float duration = 0;
    };
    std::vector<Sound> sounds;
};

/// An Animator that has a controller.
struct Animator {
    NodeIndex node = no_node;
    /// All Animators of one controller share it.
    std::shared_ptr<const StateMachines> controller;
    bool applies_root_motion = false;
    /// For each of the controller's clips, an index into Scene::animations; nothing for one that was left out.
    std::vector<std::optional<uint32_t>> clips;
    /// Of the controller.
    SourceAsset source;
    bool is_enabled = true;
    /// For each layer, the nodes that its mask keeps it from moving.
    std::vector<std::vector<NodeIndex>> masked_nodes;
};

/// The bone map of an Animator's humanoid Avatar.
struct Humanoid {
    struct Bone {
        /// Unity's, such as LeftUpperArm.
        std::string name;
        /// Below the Animator's object.
        std::string path;
        NodeIndex node = no_node;
    };
    NodeIndex node = no_node;
    float scale = 1;
    std::vector<Bone> bones;
};

} // namespace unprefab
