#pragma once

#include "assets/library.hpp"

namespace unprefab {

/// What one file itself says of its hierarchy, parsed, before any prefab instance is expanded.
struct ParsedFile {
    struct Item {
        ObjectInfo info;
        Value fields; ///< absent if they could not be read
    };
    struct Instance {
        int64_t id = 0;
        Value modification;
        const Asset* source = nullptr; ///< null if it is missing
    };

    const Asset* asset = nullptr;
    Arena arena;
    std::vector<Item> items;
    std::vector<Instance> instances;
    /// The different assets that the instances place, in the library's order.
    std::vector<const Asset*> sources;
};

/// All of a scene, prefab or model. Throws Error.
ParsedFile parse_file(const Library& library, const Asset& asset);

/// One GameObject and all below it, from a built file, which may hold thousands of prefabs. Throws Error.
ParsedFile parse_file(const Library& library, ObjectKey game_object);

/// The reference in one item of a GameObject's m_Component, whose form changed in Unity 5.5.
Value component_reference(Value item);

} // namespace unprefab
