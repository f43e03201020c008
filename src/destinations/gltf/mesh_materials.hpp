#pragma once

#include "destinations/lowering.hpp"

namespace unprefab {

/// Bakes for each mesh the materials that vary with its positions, normals or colours, and makes sRGB vertex colours
/// linear.
void fit_materials_to_meshes(const Lowering& lowering);

} // namespace unprefab
