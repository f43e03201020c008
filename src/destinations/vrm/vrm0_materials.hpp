#pragma once

#include "destinations/gltf/materials.hpp"

namespace unprefab {

/// One item of VRM 0.x's `materialProperties`: a toon material as the properties of Unity's MToon 0.x shader.
void write_material_properties(JsonWriter& json, GltfMaterials& materials, Material material);

} // namespace unprefab
