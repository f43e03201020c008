#pragma once

#include "formats/value.hpp"

namespace unprefab {

class Arena;

/// Sees all fields that a Library hands out, for the audit of those that nothing reads. Any thread may call it.
class FieldWatcher {
public:
    virtual ~FieldWatcher() = default;
    /// A copy, in `arena`, with watched keys. `owner` is a class, or an importer such as ModelImporter.
    virtual Value watched(std::string_view owner, Value fields, Arena& arena) = 0;
    /// A GameObject or component as it stands in a hierarchy, with its overrides.
    virtual void count_placed(std::string_view owner, Value fields) = 0;
};

} // namespace unprefab
