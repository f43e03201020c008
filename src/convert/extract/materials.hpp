#pragma once

#include "convert/extract/types.hpp"

namespace unprefab {

/// As JSON: its shader's name, and all that it saves or inherits.
void write_material(ExtractTask& task, const ExtractItem& item);

} // namespace unprefab
