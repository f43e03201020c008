#pragma once

#include "destinations/godot/animation/motions.hpp"
#include "destinations/godot/project.hpp"
#include "scene/animation.hpp"

namespace unprefab::godot {

/// What a controller's tree depends on in one of its players.
struct ControllerUse {
    /// For each of the controller's clips.
    std::vector<LibraryClip> clips;
    /// For each layer, the paths of the tracks that it may change. The first has none unless it has a mask.
    std::vector<std::optional<std::set<std::string>>> filters;
};

/// The properties of an AnimationTree that runs the controller. Its states are a file that its players share.
const Properties& controller_properties(Project& project, const Animator& animator, const ControllerUse& use);

} // namespace unprefab::godot
