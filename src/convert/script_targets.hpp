#pragma once

#include "base/field_tree.hpp"
#include "base/once.hpp"
#include "convert/context.hpp"

namespace unprefab {

/// An asset that a script's field refers to.
struct ScriptTarget {
    /// A reference that says which.
    FieldTree members;
    bool is_scriptable_object = false;
};

/// Describes each once in a run, from any thread. It opens no model and decodes nothing.
class ScriptTargets {
public:
    const ScriptTarget& of(Context& context, ObjectKey key);

private:
    static ScriptTarget describe(Context& context, ObjectKey key);

    OnceMap<ObjectKey, ScriptTarget> targets_;
};

} // namespace unprefab
