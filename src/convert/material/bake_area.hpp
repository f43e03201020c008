#pragma once

#include "convert/material/bake.hpp"

namespace unprefab {

/// Where terms that are not aligned are baked, and how the image then lies on the mesh.
struct AreaPlan {
    BakeArea area;
    /// The terms repeat with the area, so it serves any mesh.
    bool repeats = false;
    /// The image has fewer pixels than its textures show in that area.
    bool loses_detail = false;
};

/// `mesh` may be null: then UVs are taken to lie between 0 and 1. With `unwrapped_set`, the area shows that mesh.
/// `longest_side` is 0 for no limit of the user's.
AreaPlan plan_area(const Terms& terms, const MeshSurface* mesh, std::optional<int> unwrapped_set, int longest_side);

} // namespace unprefab
