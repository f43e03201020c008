#pragma once

#include "assets/mesh.hpp"
#include "assets/model/model_hierarchy.hpp"

namespace unprefab {

/// The geometry of one of the hierarchy's meshes. Throws Error.
MeshData build_model_mesh(const ImportedScene& scene, const ImportSettings& settings, const ModelHierarchy& hierarchy,
                          const MeshSource& source);

} // namespace unprefab
