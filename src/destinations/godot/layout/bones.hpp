#pragma once

#include "destinations/godot/layout/plan.hpp"

namespace unprefab::godot {

/// Decides which objects become bones, and fills the plan's skeletons and hosts.
void find_bones(const Scene& scene, Plan& plan);

/// The bone that a skin's joint stands for; no_node for one that only holds its vertices at rest.
NodeIndex bone_of_joint(const Scene& scene, const Skin& skin, NodeIndex joint);

} // namespace unprefab::godot
