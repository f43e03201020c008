#pragma once

#include "formats/arena.hpp"

#include <unordered_set>

namespace unprefab {

/// Changes fields without touching the originals: only the maps and lists on the way to a change are copied, once.
class Overlay {
public:
    explicit Overlay(Arena& arena) : arena_(arena) {}

    /// Sets what a property path such as `m_Materials.Array.data[1]` names. A reference field takes `reference`,
    /// and any other field `text`. As in Unity, an index past the end of its array does nothing.
    /// Throws Error for an array size past the limit, or once it has copied too many large arrays.
    void set(Value& fields, std::string_view path, std::string_view text, Value reference);

    /// Whether the path is the size of an array. Those are to be set first.
    static bool is_array_size(std::string_view path) { return path.ends_with(".Array.size"); }

    /// Forgets which copies are its own, once they will not be changed again.
    void seal() { copies_.clear(); }

private:
    void count_copy(size_t size);
    std::span<Value> own(Value& container, size_t size);
    Value* member(Value& map, std::string_view key);
    Value* item(Value& list, int64_t index);
    Value* managed_reference(Value& fields, int64_t id);
    void resize(Value& list, int64_t size);
    Value as_list(Value array);

    Arena& arena_;
    std::unordered_set<const Value*> copies_;
    size_t copied_items_ = 0;
    size_t added_items_ = 0;
};

} // namespace unprefab
