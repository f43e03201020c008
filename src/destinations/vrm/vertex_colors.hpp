#pragma once

#include "destinations/lowering.hpp"

namespace unprefab {

/// Puts an avatar's vertex colours into its materials' maps, since MToon reads none. A mesh whose UVs overlap or are
/// absent gets new ones.
void bake_vertex_colors(const Lowering& lowering);

} // namespace unprefab
