#pragma once

#include "convert/animation/animations.hpp"

namespace unprefab {

/// The nodes of a player that a layer's mask keeps still: a humanoid's bones by their part of the body, others by path.
std::vector<NodeIndex> masked_nodes(const Scene& scene, const Player& player, const StateMachines::Mask& masked);

} // namespace unprefab
