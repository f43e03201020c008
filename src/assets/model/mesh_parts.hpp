#pragma once

#include "assets/model/model_hierarchy.hpp"

namespace unprefab {

/// The meshes `NAME_MeshPart0`, `NAME_MeshPart1`... into which Unity cuts one that 16-bit indices cannot address.
/// Empty when it stays whole.
std::vector<MeshSource> mesh_parts(const ImportedScene& scene, const ImportSettings& settings, const MeshSource& whole);

} // namespace unprefab
