#pragma once

#include "assets/asset.hpp"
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
    /// It has no asset if the thing has no handle.
    ObjectKey key;
};

/// What selects one thing alone, even where names and sources are shared: its GUID or built file, `#`, and its id.
std::string handle_of(ObjectKey key);

/// The end of a message about a pattern that matches nothing.
std::string near_misses(std::span<const Selectable> things, std::string_view pattern);

/// The indices, ascending, of the things that any pattern matches. A pattern that matches none is an error in the
/// report, with the near misses.
std::vector<size_t> select(std::span<const Selectable> things, std::span<const std::string> patterns, Report& report);

} // namespace unprefab
