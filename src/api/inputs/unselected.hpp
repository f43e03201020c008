#pragma once

#include "assets/library.hpp"

#include <set>

namespace unprefab {

/// With --select, a fault elsewhere in the inputs costs the user nothing. This takes from the report the warnings
/// among `about_inputs` whose assets no pattern matches, and which the selection has not read.
void forget_warnings_about_unselected(const Library& library, std::span<const std::string> patterns,
                                      Report::Contents& about_inputs, const std::set<std::string>& assets_read);

} // namespace unprefab
