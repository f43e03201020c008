#pragma once

#include "destinations/godot/animation/targets.hpp"

namespace unprefab::godot {

/// The sibling of an AnimationPlayer that plays the sounds of its timeline.
constexpr std::string_view sound_player_name = "TimelineSounds";

/// The file of an Animation, which all players with the same paths and keys share. `player_path` takes its events.
ResourcePtr clip_resource(Project& project, const Animation& clip, const Targets& targets,
                          std::string_view player_path);

/// An embedded Animation that holds properties still.
ResourcePtr pose_resource(std::span<const Track> tracks, const Targets& targets);

} // namespace unprefab::godot
