#pragma once

#include <string>
#include <vector>

namespace unprefab::cli {

/// Whether the arguments are all paths that exist, as when files are dropped on the program.
bool are_dropped_paths(const std::vector<std::string>& arguments);

/// Beside `input` and named after it. It does not exist yet, so no earlier file is harmed.
std::string new_folder_beside(const std::string& input);

} // namespace unprefab::cli
