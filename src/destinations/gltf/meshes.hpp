#pragma once

#include "destinations/gltf/materials.hpp"
#include "scene/scene.hpp"

namespace unprefab {

/// Writes the scene's meshes, at the same indices, with their accessors and materials.
void write_meshes(GltfDocument& document, GltfMaterials& materials, const Scene& scene);

/// For each mesh, the morph weights that it is written with: those of its first node, since some readers know no
/// others.
std::vector<const std::vector<float>*> default_morph_weights(const Scene& scene);

} // namespace unprefab
