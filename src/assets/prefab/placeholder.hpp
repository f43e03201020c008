#pragma once

#include "assets/prefab/expansion.hpp"

namespace unprefab {

/// One empty GameObject in place of a prefab that is missing. It has the ids that the instance's overrides give
/// the root, so that it takes their name and position, and whatever was added to the instance stays where it was.
std::shared_ptr<const Expansion> placeholder_for(const ParsedFile::Instance& instance, const Asset& user);

} // namespace unprefab
