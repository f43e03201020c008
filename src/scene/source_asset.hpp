#pragma once

#include <cstdint>
#include <string>

namespace unprefab {

struct Asset;

/// The object of Unity's that a mesh, material, image, clip or prefab was made from.
struct SourceAsset {
    /// The asset's path in its project, or the name of its SerializedFile. Empty for what a converter made up.
    std::string path;
    /// For a destination that asks the Library for more. Null if no input holds it.
    const Asset* asset = nullptr;
    int64_t file_id = 0;
};

} // namespace unprefab
