#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// Gives a node to each bone that has a script, or that one refers to.
void add_script_holders(Builder& builder);

/// Puts scripts and entities on their nodes as metadata, and writes the ScriptableObjects that they use.
void set_scripts(Builder& builder);

} // namespace unprefab::godot
