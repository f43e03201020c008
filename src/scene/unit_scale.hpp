#pragma once

#include "scene/scene.hpp"

namespace unprefab {

/// Takes the scale out of bones and the nodes above them, and puts it into positions, clips, skins and the meshes on
/// those nodes. Nothing moves in the world, at rest or in any clip. Returns the nodes among them that stay scaled: an
/// uneven or mirroring scale does not pass through the rotations below it.
std::vector<NodeIndex> give_rigs_unit_scale(Scene& scene);

} // namespace unprefab
