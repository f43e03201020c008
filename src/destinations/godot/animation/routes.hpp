#pragma once

#include "base/state_machines.hpp"

#include <set>
#include <span>

namespace unprefab::godot {

/// A way from one state to another. Godot has one for each pair, and no Any State or inner Entry and Exit.
struct Route {
    /// Indices into the layer's states. A route with no start is where the layer begins. Godot has no transition from a
    /// state to itself, so the script takes those.
    std::optional<size_t> from;
    size_t to = 0;
    /// For the script of data/godot/animator.gd. Empty if it is always taken.
    std::string expression;
    float fade_seconds = 0;
    /// Among the routes from one state, the lowest is tried first.
    size_t priority = 0;
};

/// How long a state takes once through, and whether it then starts again.
struct StateTiming {
    float seconds = 1;
    bool loops = false;
};

/// `timings` has one for each state. What is approximated is added to `losses`, in words.
std::vector<Route> routes_of(const StateMachines& controller, size_t layer, std::span<const StateTiming> timings,
                             std::set<std::string>& losses);

} // namespace unprefab::godot
