#pragma once

#include "destinations/lowering.hpp"

namespace unprefab {

// Passes for glTF and the formats that build on it.

/// Takes out the area lights, with their tracks.
void drop_area_lights(const Lowering& lowering);

/// Reports what the scene keeps and the file will not, or only as data.
void report_gltf_losses(const Lowering& lowering);

/// With `--instancing`, draws repeated meshes through one node each.
void instance_repeated_meshes(const Lowering& lowering);

/// glTF spells out every channel of a clip for each object that plays it. Past a size, a warning names the way out.
void report_repeated_clips(const Lowering& lowering);

} // namespace unprefab
