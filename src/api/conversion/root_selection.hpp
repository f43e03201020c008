#pragma once

#include "assets/roots.hpp"

namespace unprefab {

/// The indices of the `roots` that the patterns match. Without patterns: all but the models that a scene or prefab
/// uses.
std::vector<size_t> select_roots(const Library& library, std::span<const Root> roots,
                                 std::span<const std::string> patterns);

} // namespace unprefab
