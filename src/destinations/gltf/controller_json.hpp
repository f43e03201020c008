#pragma once

#include "base/json_writer.hpp"
#include "base/state_machines.hpp"

namespace unprefab {

/// The controller's parameters, layers, states and transitions, as members of an object.
void write_controller(JsonWriter& json, const StateMachines& controller);

} // namespace unprefab
