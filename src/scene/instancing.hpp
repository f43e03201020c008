#pragma once

#include "scene/scene.hpp"

namespace unprefab {

/// Draws each mesh that several still, visible nodes have through one new node with Instances. Those nodes stay, empty.
void gather_instances(Scene& scene);

} // namespace unprefab
