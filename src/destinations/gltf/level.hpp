#pragma once

#include "destinations/gltf/materials.hpp"
#include "destinations/gltf/nodes.hpp"

namespace unprefab {

/// Writes the physics, levels of detail, shadow casters, instances and effect materials of a scene, and returns
/// what its nodes say of them.
NodeAdditions write_level(GltfDocument& document, GltfMaterials& materials, const Scene& scene,
                          const NodeNumbers& numbers);

} // namespace unprefab
