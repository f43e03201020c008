#pragma once

#include "scene/mirror.hpp"

#include <memory>
#include <string>
#include <vector>

namespace unprefab {

class ShaderTable;

/// One `--vertex-colors SHADER=CHANNEL[*SCALE][,CHANNEL[*SCALE]]`.
struct ColorRule {
    struct Set {
        std::string channel;
        float scale = 1;
    };

    std::string shader;
    std::vector<Set> sets;
};

/// The options for avatars, as ConvertOptions describes them.
struct AvatarOptions {
    std::vector<std::string> expressions;
    std::vector<std::string> parameters;
    std::string name;
    std::vector<std::string> authors;
    std::vector<std::string> license;
    std::string thumbnail;
};

struct ConvertSettings {
    Mirror mirror;
    bool keep_inactive = false;
    bool keep_origin = false;
    bool embed_images = false;
    bool all_lods = false;
    bool instancing = false;
    bool colliders = true;
    bool animations = true;
    bool keep_root_motion = true;
    /// Whether roots become avatars: in T-pose, with expressions and springs.
    bool avatars = false;
    /// Whether prefab instances list what they change.
    bool prefab_edits = false;
    /// Whether each renderer gets a helper node, so that its switch stays apart from its object's.
    bool renderer_nodes = false;
    /// Whether texts, lines, and the tilemaps of a flat scene need no meshes, since the destination draws them itself.
    bool native_drawings = false;
    /// Whether colliders and bodies that are switched off are converted too.
    bool disabled_colliders = false;
    /// Whether root motion sets out from the origin, and not from where its object stands. Then all its players share
    /// it.
    bool root_motion_from_origin = false;
    /// Whether a texture or sound lies at its source's path, and not under a hash of its content.
    bool files_follow_sources = false;
    /// A terrain with no more layers than this is not baked to one map, since the destination blends them itself.
    size_t most_blended_layers = 1;
    /// Whether the destination can blend and shade as Unity does, so that materials need not imitate it.
    bool native_shading = false;
    /// Files or patterns of further clips, and of outfits.
    std::vector<std::string> clips;
    std::vector<std::string> outfits;
    /// Each is PATH=NAME.
    std::vector<std::string> named_ids;
    std::vector<ColorRule> color_rules;
    int max_texture_size = 0; ///< 0 for no more than Unity's own
    /// Names or GUIDs of the shaders whose materials go in materials.json.
    std::vector<std::string> custom_shaders;
    /// Null for the built-in one.
    std::shared_ptr<const ShaderTable> shader_table;
    bool apply_scale = false;
    /// Whether only the first of the objects that play a clip gets it.
    bool animations_once = false;
    AvatarOptions avatar;
    bool blender_extras = false;
    bool share_buffers = false;
};

} // namespace unprefab
