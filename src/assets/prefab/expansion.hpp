#pragma once

#include "assets/prefab/parsed_file.hpp"

namespace unprefab {

constexpr uint32_t no_entry = UINT32_MAX;

/// The objects of one file with every prefab instance in it expanded: first its own, then a run for each instance
/// that mirrors the source's Expansion. So an entry's index says which file its references are written in.
struct Expansion {
    struct Entry {
        Value fields;
        int64_t id = 0; ///< as this file would name it
        /// On the root GameObject of an instance.
        const Asset* prefab = nullptr;
        ClassId class_id{};
        uint32_t game_object = no_entry; ///< of a component
        uint32_t parent = no_entry;      ///< of a Transform
        /// Among the siblings of a Transform, or the components of a GameObject.
        float order = 0;
        bool is_removed = false;
    };
    struct Placement {
        int64_t instance_id = 0;
        uint32_t first = 0;
        std::shared_ptr<const Expansion> source;
        /// `source` only stands in for a prefab that is missing, or that contains itself.
        bool is_placeholder = false;
    };
    /// An Expansion inside this one, and where its entries start here.
    struct Scope {
        const Expansion* expansion = nullptr;
        uint32_t first = 0;
    };

    /// A reference from an override stands in an outer file. This member of it gives the index that its entry had
    /// in that file's Expansion.
    static constexpr std::string_view override_mark = "overriddenAt";

    std::shared_ptr<const ParsedFile> parsed;
    Arena arena;
    std::vector<Entry> entries;
    std::vector<Placement> placements;
    /// Sorted by id. Stripped objects lead to the entries that they stand for.
    std::vector<std::pair<int64_t, uint32_t>> ids;
    /// The top Transform of a prefab or model.
    uint32_t root = no_entry;

    const Asset& asset() const { return *parsed->asset; }
    /// Else no_entry.
    uint32_t find(int64_t id) const;
    /// Null for one of the file's own entries.
    const Placement* placement_of(uint32_t entry) const;
    /// Where `reference`, a field of `entry`, was written; without one, where the entry itself was.
    Scope scope_of(uint32_t entry, Value reference = {}) const;
};

} // namespace unprefab
