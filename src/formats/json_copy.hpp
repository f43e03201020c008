#pragma once

#include "base/json_writer.hpp"
#include "formats/value.hpp"

namespace unprefab {

/// Writes what read_json gave, as it was. write_json would turn its whole numbers into strings.
/// `Sink` is a JsonWriter or a FieldTree.
template <class Sink>
void copy_json(Sink& json, Value value);

} // namespace unprefab
