#pragma once

#include "assets/asset_index.hpp"
#include "base/report.hpp"

#include <span>

namespace unprefab {

/// Warns of assets that share a GUID but not their path or content, as those of a pack's Built-in and URP editions do.
///
/// A reference leads to the nearest of them, so that each pack keeps its own version of a shared base. But an earlier
/// input with no scene or prefab of its own is an edition or a patch, and its assets replace the later ones in `index`.
void resolve_duplicate_guids(std::span<const Asset* const> assets, AssetIndex& index, Report& report);

} // namespace unprefab
