#pragma once

#include "assets/model/object_list.hpp"

namespace unprefab {

struct LodLevel {
    float screen_height = 0;
    /// The nodes of the ModelHierarchy whose renderers it draws.
    std::vector<uint32_t> nodes;
};

/// The levels that the children of a node form, by names that end in `_LOD0`, `_LOD1` and so on, or by their order
/// below an FBX LOD group. Empty if they form none.
std::vector<LodLevel> lod_levels_below(const ImportContext& context, uint32_t index);

} // namespace unprefab
