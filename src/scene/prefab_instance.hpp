#pragma once

#include "scene/node_index.hpp"
#include "scene/source_asset.hpp"

#include <memory>
#include <vector>

namespace unprefab {

/// Numbers the GameObjects and components of a root, with those of its prefab instances.
using ObjectNumber = uint32_t;
constexpr ObjectNumber no_object_number = UINT32_MAX;

/// What an instance changes. Its objects go by their numbers in the prefab.
struct PrefabEdits {
    struct Override {
        ObjectNumber object = no_object_number;
        /// Unity's path of the field. The scene's nodes and components hold the new value.
        std::string property;
    };
    std::vector<Override> overrides;
    std::vector<ObjectNumber> removed;
    /// The GameObjects and components, by their numbers in the scene, that were put on its objects.
    std::vector<ObjectNumber> added;
};

/// An instance of a prefab or model, at any depth. A variant is an instance at its own top node.
struct PrefabInstance {
    NodeIndex node = no_node;
    /// An index into Scene::prefabs.
    uint32_t prefab = 0;
    /// The object that has the number n in the prefab's own scene has `first_object + n` in this one.
    ObjectNumber first_object = 0;
    /// 0 if the prefab could not be loaded.
    uint32_t object_count = 0;
    /// The nodes of its objects whose numbers lie in that range are its own.
    bool holds(ObjectNumber object) const { return object - first_object < object_count; }
    /// Null for an instance inside another, whose edits belong to that one's prefab, and unless the destination asks.
    std::shared_ptr<const PrefabEdits> edits;
};

} // namespace unprefab
