#pragma once

#include "destinations/gltf/materials.hpp"
#include "destinations/gltf/nodes.hpp"

namespace unprefab {

/// Those whose visibility is animated. They need KHR_node_visibility even while they are visible.
std::set<NodeIndex> switched_nodes(const Scene& scene);

/// Equal times and equal values are stored once, whichever tracks have them.
void write_animations(GltfDocument& document, GltfMaterials& materials, const Scene& scene, const NodeNumbers& numbers);

} // namespace unprefab
