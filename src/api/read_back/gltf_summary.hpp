#pragma once

#include "base/bytes.hpp"

#include <map>

namespace unprefab {

/// What two conversions of one root should agree on, read from the JSON of a .glb, .vrm or .gltf.
struct GltfSummary {
    struct Property {
        std::string text;
        std::vector<double> numbers;
    };
    /// By a name such as "object Town/Well" or "material Stone", then by the property's.
    std::map<std::string, std::map<std::string, Property>> things;
};

/// Throws Error for a file that is no glTF.
GltfSummary read_summary(const ByteSource& file);

} // namespace unprefab
