#pragma once

#include "assets/mesh.hpp"
#include "base/report.hpp"

namespace unprefab {

/// Adds one morph target for each channel of an m_Shapes field, from its last frame. Throws Error.
void read_blend_shapes(Value shapes, MeshData& mesh);

} // namespace unprefab
