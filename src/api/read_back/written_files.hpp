#pragma once

#include "base/bytes.hpp"
#include "formats/arena.hpp"

// For the commands that read an output folder.
namespace unprefab {

/// Whether `convert` writes outputs of that kind; the others are single assets.
bool is_root_kind(std::string_view kind);
/// The same for a row of a manifest's outputs.
bool is_converted_root(Value row);

/// The .bin that belongs to a .gltf; empty for any other file.
std::string gltf_buffer_of(std::string_view file);

/// The JSON chunk of a GLB, or all of any other file. These two throw Error.
Bytes json_text_of(const ByteSource& file);
Value read_json_of(const ByteSource& file, Arena& arena);

} // namespace unprefab
