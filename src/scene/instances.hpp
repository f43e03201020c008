#pragma once

#include "base/math.hpp"

#include <vector>

namespace unprefab {

/// Where a node's mesh is drawn, relative to that node.
struct Instances {
    std::vector<Transform> transforms;
    /// In metres from the camera; 0 for no limit.
    float draw_distance = 0;
};

} // namespace unprefab
