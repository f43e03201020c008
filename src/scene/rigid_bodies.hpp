#pragma once

#include "scene/scene.hpp"

namespace unprefab {

/// For each node, the index of the nearest body at or above it.
std::vector<std::optional<uint32_t>> bodies_of_nodes(const Scene& scene);

/// Gives each body that states no centre of mass that of its colliders, which Unity takes to be evenly dense.
void derive_centers_of_mass(Scene& scene);

} // namespace unprefab
