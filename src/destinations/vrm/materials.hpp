#pragma once

#include "destinations/lowering.hpp"
#include "scene/material.hpp"

#include <functional>

namespace unprefab {

// These need a scene whose meshes are all drawn.

/// Each once, in the order of their first use, which is also theirs in the file.
std::vector<std::shared_ptr<const Material>> materials_of(const Scene& scene);

/// Replaces each material with a copy that `edit` has changed.
void edit_materials(Scene& scene, const std::function<void(Material&)>& edit);

/// Gives blended toon materials their order.
void lower_materials_for_vrm(const Lowering& lowering);

/// Gives every material a name of its own, and toon materials the maps that MToon 0.x reads.
void lower_materials_for_vrm0(const Lowering& lowering);

} // namespace unprefab
