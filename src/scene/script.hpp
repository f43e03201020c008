#pragma once

#include "base/field_tree.hpp"
#include "scene/node_index.hpp"

namespace unprefab {

/// A MonoBehaviour, or a ScriptableObject that one refers to.
struct Script {
    /// For a ScriptableObject: no_node, or the top of its part of a combined scene.
    NodeIndex node = no_node;
    /// Empty when nothing among the inputs names it.
    std::string class_name;
    std::string name_space;
    std::string assembly;
    /// Of a project's script file; else empty.
    std::string guid;
    int64_t file_id = 0;
    bool is_enabled = true;
    /// Of fields that no layout describes.
    size_t unread_bytes = 0;
    /// Of a ScriptableObject: the reference that leads to it.
    FieldTree asset;
    FieldTree fields;
    /// The names of the fields that were left out for their size.
    std::vector<std::string> cut_fields;

    std::string full_name() const { return name_space.empty() ? class_name : name_space + '.' + class_name; }
};

/// What a recipe or a hook makes of a node's scripts.
struct Entity {
    NodeIndex node = no_node;
    std::string type;
    FieldTree data;
};

} // namespace unprefab
