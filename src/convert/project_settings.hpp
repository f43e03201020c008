#pragma once

#include "base/math.hpp"
#include "convert/context.hpp"

#include <array>

namespace unprefab {

/// The settings of a project or a player that change what its scenes mean.
struct ProjectSettings {
    bool is_gamma_space = false;
    bool has_linear_intensity = false;
    bool has_color_temperature = false;
    bool has_scriptable_pipeline = false;
    /// A blend shape's weight counts only from 0 to its last frame's.
    bool clamps_blend_shapes = false;
};

/// From the player around `near`, or from that file of its project's ProjectSettings. It is empty if there is none.
Object settings_object(const Library& library, const Asset& near, ClassId class_id, std::string_view file_name);

/// Of the project or player around the asset. A package or a lone bundle has none, and gets the values above.
const ProjectSettings& project_settings(Context& context, const Asset& asset);

/// The settings of a project or a player that belong to its game as a whole, and to no scene.
struct GameSettings {
    static constexpr size_t layer_count = 32;

    std::string name;
    /// The source of the scene that it starts with; empty if that is not known.
    std::string first_scene;
    std::array<std::string, layer_count> layer_names;
    /// A build numbers them from 20000.
    std::vector<std::string> custom_tags;
    /// For each layer, a bit for each that it collides with.
    std::array<uint32_t, layer_count> collision_masks{};
    /// In the scene's space.
    Vec3 gravity{0};
    /// In seconds.
    float physics_step = 0;
    /// Levels of detail change this many times as far away.
    float lod_bias = 1;
    /// The project's editor is set up for 2D.
    bool is_2d = false;
    /// As `collision_masks` and `gravity`, for 2D physics and in Unity's axes.
    std::array<uint32_t, layer_count> collision_masks_2d{};
    Vec2 gravity_2d{0};
    /// The ids of the sorting layers, from back to front.
    std::vector<uint32_t> sorting_layers;
};

/// As `project_settings`. What is absent has the values of a new project.
const GameSettings& game_settings(Context& context, const Asset& asset);

} // namespace unprefab
