#pragma once

#include "convert/terrain/heightfield.hpp"

#include <map>

namespace unprefab {

/// How densely each kind of detail is painted. Unity saves no positions: it scatters the plants when it draws them.
class DetailMap {
public:
    /// From a TerrainData's m_DetailDatabase. Throws Error.
    DetailMap(Value database, const Heightfield& field);

    /// The sum of the layer's painted values.
    uint64_t total(size_t layer) const;
    /// How many plants a painted value of 1 stands for, if the prototype is `width` metres wide.
    double plants_per_unit(size_t layer, float width) const;
    /// In Unity's space, and the same in every run.
    std::vector<Transform> scatter(size_t layer, double per_unit) const;

private:
    struct Patch {
        glm::ivec2 corner;
        std::vector<uint8_t> values;
    };

    Value database_;
    const Heightfield& field_;
    int patch_side_ = 0;
    int side_ = 0;
    std::map<size_t, std::vector<Patch>> layers_;
};

} // namespace unprefab
