#pragma once

#include <cstdint>
#include <string>

namespace unprefab {

/// Unity's number for a class. Only those that the code speaks of are named here; `class_name` knows all.
enum class ClassId : int32_t {
    object = 0,
    game_object = 1,
    transform = 4,
    camera = 20,
    material = 21,
    mesh_renderer = 23,
    texture_2d = 28,
    mesh_filter = 33,
    mesh = 43,
    shader = 48,
    text_asset = 49,
    rigidbody = 54,
    mesh_collider = 64,
    box_collider = 65,
    animation_clip = 74,
    audio_source = 82,
    audio_clip = 83,
    cubemap = 89,
    avatar = 90,
    animator_controller = 91,
    animator = 95,
    trail_renderer = 96,
    render_settings = 104,
    light = 108,
    animation = 111,
    mono_behaviour = 114,
    mono_script = 115,
    texture_3d = 117,
    line_renderer = 120,
    font = 128,
    player_settings = 129,
    sphere_collider = 135,
    capsule_collider = 136,
    skinned_mesh_renderer = 137,
    build_settings = 141,
    asset_bundle = 142,
    character_controller = 143,
    resource_manager = 147,
    terrain_collider = 154,
    terrain_data = 156,
    lightmap_settings = 157,
    texture_2d_array = 187,
    cubemap_array = 188,
    particle_system = 198,
    particle_system_renderer = 199,
    lod_group = 205,
    sprite_renderer = 212,
    sprite = 213,
    reflection_probe = 215,
    terrain = 218,
    animator_override_controller = 221,
    rect_transform = 224,
    light_probes = 258,
    video_clip = 329,
    prefab_instance = 1001, ///< called Prefab before 2018.3
    sprite_atlas = 687078895,
    scene_roots = 1660057539,
    terrain_layer = 1953259897,
};

/// As Unity spells it, or `Class123` for a number that is not known.
std::string class_name(ClassId id);

inline bool is_transform(ClassId id) {
    return id == ClassId::transform || id == ClassId::rect_transform;
}

} // namespace unprefab
