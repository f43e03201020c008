#pragma once

#include "destinations/godot/project.hpp"

namespace unprefab::godot {

/// The scripts and shaders of data/godot/.
enum class Helper { animator, canvas_scaler, clip_events, cubemap_sky, ribbon, trail_2d, widget };

/// It is written to unprefab/ when it is first used.
ResourcePtr helper_file(Project& project, Helper helper);

} // namespace unprefab::godot
