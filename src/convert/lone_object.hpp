#pragma once

#include "assets/hierarchy.hpp"
#include "scene/scene.hpp"

namespace unprefab {

/// Strips the hierarchy to one object, all below it, and the rig and Animator that its skins need.
void isolate_object(Hierarchy& hierarchy, ObjectIndex object);

/// Makes the scene of such a hierarchy a prefab of that object, which keeps its turn and size in the world.
void cut_out_object(const Hierarchy& hierarchy, ObjectIndex object, bool keeps_origin, Scene& scene);

} // namespace unprefab
