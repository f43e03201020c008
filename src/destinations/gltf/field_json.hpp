#pragma once

#include "base/field_tree.hpp"
#include "base/json_writer.hpp"

namespace unprefab {

/// Blender makes one text of all of `extras.unity` if any part does not fit a custom property.
enum class BlenderFit {
    none,
    /// A whole number past 32 bits gets a decimal point, which changes no value.
    numbers,
    /// Also, a list's items are of one kind, and a key has 63 bytes at most.
    all,
};

void write_fields(JsonWriter& json, FieldView field, BlenderFit fit);

} // namespace unprefab
