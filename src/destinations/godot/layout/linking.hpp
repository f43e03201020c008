#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// Ties the nodes of each prefab instance to those of its prefab's scene, and gives them their names. An instance
/// whose edits Godot cannot express stays unpacked, with a report line. All nodes must be there by now.
void link_instances(Builder& builder);

} // namespace unprefab::godot
