#pragma once

#include "assets/hierarchy.hpp"

namespace unprefab {

class Prefabs;

/// The trees of one prototype.
struct Grove {
    /// A reference that stands in the TerrainData.
    Value prefab;
    /// In Unity's space, from the terrain's corner.
    std::vector<Transform> saved_transforms;

    /// Unity turns only those trees that have levels of detail.
    std::vector<Transform> transforms(bool has_lod_group) const;
};

struct Forest {
    /// None is empty.
    std::vector<Grove> groves;
    /// Trees with no prototype or no finite position.
    size_t damaged = 0;
    bool is_tinted = false;
};

/// From a TerrainData's fields. Throws Error.
Forest read_forest(Value terrain_data);

/// The prefab of a tree or a detail mesh, with at least one object. Throws Error.
Hierarchy load_plant(const Library& library, Prefabs& prefabs, ObjectKey key);

} // namespace unprefab
