#pragma once

#include "assets/roots.hpp"

namespace unprefab {

class Context;

/// Adds a root for each GameObject of the `searched` roots that has one of these names, paths or ids, and returns the
/// indices of the new ones. A pattern that matches none is an error in the report.
std::vector<size_t> add_object_roots(Context& context, std::vector<Root>& roots, std::span<const size_t> searched,
                                     std::span<const std::string> patterns);

} // namespace unprefab
