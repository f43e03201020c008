#pragma once

#include "convert/context.hpp"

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

} // namespace unprefab
