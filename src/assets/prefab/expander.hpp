#pragma once

#include "assets/prefab/expansion.hpp"

namespace unprefab {

/// The Expansion of each of an ParsedFile's sources, or null for one that cannot be placed.
using ExpandedSources = std::map<const Asset*, std::shared_ptr<const Expansion>>;

enum class FileRole { scene, prefab };

/// Places the instances, applies their overrides and links the hierarchy.
std::shared_ptr<const Expansion> expand(std::shared_ptr<const ParsedFile> parsed, const ExpandedSources& sources,
                                        FileRole role, Report& report);

} // namespace unprefab
