#pragma once

#include "assets/asset.hpp"
#include "base/math.hpp"
#include "base/state_machines.hpp"

#include <optional>

namespace unprefab {

class Library;

/// An AnimatorController, from a project or a build.
struct Controller : StateMachines {
    /// With overrides applied, so that one may come twice.
    std::vector<ObjectKey> clips;
    /// For each layer of a project's controller, the AnimatorState of each state. A build has none.
    std::vector<std::vector<ObjectKey>> state_objects;

    /// The first clip of the first layer's default state.
    std::optional<size_t> first_clip() const;
};

/// An AnimatorController or AnimatorOverrideController. Clips that no input holds are reported. Throws Error.
Controller load_controller(const Library& library, ObjectKey key);

} // namespace unprefab
