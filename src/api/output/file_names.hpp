#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace unprefab {

struct WantedName {
    /// Below the output folder, without the extension. It may hold anything.
    std::string stem;
    std::string extension;
    /// Differs between any two things, and is the same in every run.
    std::string identity;
};

/// A portable path for each, no two alike in any letter case. The first to want a name gets it, and later ones a suffix
/// made from their identity. Give all candidates, not only the selected ones, so that no name depends on the selection.
std::vector<std::string> assign_file_names(std::span<const WantedName> wanted);

/// `wanted` if it is free, else the first free one of its forms with a suffix.
std::string first_free_name(const std::string& wanted, const std::function<bool(const std::string&)>& is_free);

/// Without the suffixes that these functions add.
std::string without_suffixes(std::string path);

} // namespace unprefab
