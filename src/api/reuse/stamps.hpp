#pragma once

#include "unprefab/unprefab.hpp"

#include <optional>

namespace unprefab {

/// Of this program, and all that it is told but the inputs and the selection. None when hooks are set, since nothing
/// tells whether they have changed.
std::optional<uint64_t> stamp_of_settings(const Inputs& inputs, const ConvertOptions& options);

/// Of the selection, and of the names, sizes and times of all files that the inputs could lead to.
uint64_t stamp_of_inputs(const Inputs& inputs, const ConvertOptions& options);

} // namespace unprefab
