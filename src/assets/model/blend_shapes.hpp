#pragma once

#include "assets/mesh.hpp"
#include "assets/model/normals.hpp"
#include "assets/model/vertices.hpp"

namespace unprefab {

/// The full weight of a blend shape in Unity.
constexpr double percent = 100;

/// Adds a morph target for each blend shape: its last frame, where it has several. `calculator` holds one if
/// the settings ask for calculated normals.
void add_blend_shapes(const Surface& surface, const VertexOrigins& origins, const ImportSettings& settings,
                      std::optional<NormalCalculator>& calculator, MeshData& data);

} // namespace unprefab
