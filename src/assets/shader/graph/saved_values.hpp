#pragma once

#include "base/math.hpp"
#include "formats/guid.hpp"
#include "formats/value.hpp"

/// How a Shader Graph's file spells its values.
namespace unprefab::saved_graph {

/// The name under which materials save a property or keyword; empty in graphs of Unity 2018.1.
std::string_view reference_name(Value variable);
/// The GUID in a text such as `{"texture": {"fileID": 2800000, "guid": "..."}}`. Throws Error.
Guid guid_in(Value serialized);
Guid texture_guid(Value texture);
/// A number fills all four. Of a matrix, the first row.
Vec4 vector_of(Value value);

} // namespace unprefab::saved_graph
