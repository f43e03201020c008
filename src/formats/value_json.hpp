#pragma once

#include "base/field_tree.hpp"
#include "base/json_writer.hpp"
#include "formats/value.hpp"

#include <functional>

namespace unprefab {

/// Writes one value in place of a reference ({m_FileID, m_PathID} or {fileID, ...}), or writes nothing and returns
/// false to have it written as it is.
using ReferenceWriter = std::function<bool(JsonWriter&, Value reference)>;

/// Writes fields as JSON that loses nothing. Ids and other 64-bit integers are decimal strings, byte arrays are hex
/// text, a YAML scalar is a number only if it reads back the same, and the values of a repeated key form one array.
void write_json(JsonWriter& json, Value value, const ReferenceWriter& write_reference = {});
/// The same, into a tree.
void add_fields(FieldTree& tree, Value value,
                const std::function<bool(FieldTree&, Value reference)>& add_reference = {});

} // namespace unprefab
