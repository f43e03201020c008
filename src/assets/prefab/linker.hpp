#pragma once

#include "assets/prefab/expander.hpp"

#include <unordered_map>

namespace unprefab {

/// For stripped Transforms whose object has gone: the root of their instance, which takes over their children.
using StandInParents = std::unordered_map<int64_t, uint32_t>;

/// Gives the file's own objects and the roots of its instances their owners, parents and order, and finds a
/// prefab's root. Throws Error if it has none.
void link_hierarchy(Expansion& expansion, const StandInParents& stand_ins, FileRole role, Report& report);

} // namespace unprefab
