#pragma once

#include "assets/model/object_list.hpp"

namespace unprefab {

/// The ids of the assets that a model's components refer to.
struct ModelAssetIds {
    /// For each mesh of the hierarchy.
    std::vector<int64_t> meshes;
    std::vector<int64_t> clips;
    /// 0 when the model has no Avatar of its own.
    int64_t avatar = 0;
};

/// Adds a GameObject for each node of the hierarchy, with its components and their materials.
void add_game_objects(const ImportContext& context, const ModelAssetIds& assets);

} // namespace unprefab
