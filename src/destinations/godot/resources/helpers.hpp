#pragma once

#include "destinations/godot/project.hpp"

namespace unprefab::godot {

// The scripts and shaders of data/godot/. Each is written to unprefab/ when it is first used.

ResourcePtr animator_script(Project& project);
ResourcePtr clip_events_script(Project& project);
ResourcePtr cubemap_sky_shader(Project& project);

} // namespace unprefab::godot
