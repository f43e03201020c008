#pragma once

#include "base/bytes.hpp"
#include "formats/arena.hpp"

// For the commands that read an output folder.
namespace unprefab {

/// Whether `convert` wrote that row of a manifest's outputs; the others are single assets.
bool is_converted_root(Value row);

/// The JSON chunk of a GLB, or all of any other file. Throws Error.
Value read_json_of(const ByteSource& file, Arena& arena);

} // namespace unprefab
