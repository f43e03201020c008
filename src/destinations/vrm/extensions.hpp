#pragma once

#include "destinations/gltf/materials.hpp"
#include "destinations/gltf/nodes.hpp"

namespace unprefab {

// The scene must have an avatar.

/// VRMC_vrm and VRMC_springBone.
void write_vrm(GltfDocument& document, GltfMaterials& materials, const Scene& scene, const NodeNumbers& numbers);

/// VRMC_node_constraint.
void write_node_constraints(GltfDocument& document, const Scene& scene, const NodeNumbers& numbers,
                            NodeAdditions& additions);

} // namespace unprefab
