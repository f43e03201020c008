#pragma once

#include "convert/extract/types.hpp"

namespace unprefab {

/// Writes what a reference in `from` leads to, as members of the open object: its `name`, `source` and `file_id`, and
/// for a sprite, flat texture or material the `file` that `extract` writes. One that cannot be followed is a warning
/// about `item`. Nothing is written for a null one.
void write_target(JsonWriter& json, const ExtractTask& task, const ExtractItem& item, const Asset& from,
                  const Reference& reference);

} // namespace unprefab
