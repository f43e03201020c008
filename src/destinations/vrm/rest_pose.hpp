#pragma once

#include "scene/scene.hpp"

namespace unprefab {

/// Readers disagree on whether a node's scale applies to the radii of springs and colliders, and many rigs are scaled
/// by 100. The scale goes into the skins, and stays only on the leaves that draw a rigid mesh.
void remove_scale(Scene& scene);

/// What VRM 0.x calls normalising: the pose goes into the vertices, and no node turns or scales but a light or camera.
/// Call it after `remove_scale`.
void remove_rotation(Scene& scene);

} // namespace unprefab
