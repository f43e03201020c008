#pragma once

#include "destinations/gltf/materials.hpp"
#include "destinations/gltf/nodes.hpp"
#include "destinations/lowering.hpp"

namespace unprefab {

/// The extension `VRM`, of version 0.x. `shaded` are the file's materials in its order, with their toon shading.
void write_vrm0(GltfDocument& document, GltfMaterials& materials, const Lowering& lowering, const NodeNumbers& numbers,
                std::span<const std::shared_ptr<const Material>> shaded);

} // namespace unprefab
