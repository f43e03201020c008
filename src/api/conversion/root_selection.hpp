#pragma once

#include "assets/roots.hpp"

namespace unprefab {

/// The indices of the `roots` that the patterns match. Without patterns: all but the models that a scene or prefab
/// uses.
std::vector<size_t> select_roots(const Library& library, std::span<const Root> roots,
                                 std::span<const std::string> patterns);

/// Also selects the prefabs and models that the selected roots use, at any depth. Those that `roots` lacks, since the
/// user gave only a part of their project, are added to its end.
void add_used_roots(const Library& library, std::vector<Root>& roots, std::vector<size_t>& selected);

} // namespace unprefab
