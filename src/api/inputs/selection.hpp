#pragma once

#include "base/report.hpp"

#include <span>
#include <vector>

namespace unprefab {

/// What `--select` can call a thing. The file name of its source counts too.
struct Selectable {
    std::string_view source;
    std::string_view name;
    /// The Addressables keys that lead to it.
    std::span<const std::string> keys;
};

/// The end of a message about a pattern that matches nothing.
std::string near_misses(std::span<const Selectable> things, std::string_view pattern);

/// The indices, ascending, of the things that any pattern matches. A pattern that matches none is an error in the
/// report, with the near misses.
std::vector<size_t> select(std::span<const Selectable> things, std::span<const std::string> patterns, Report& report);

} // namespace unprefab
