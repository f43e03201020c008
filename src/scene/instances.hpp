#pragma once

#include "base/math.hpp"

#include <vector>

namespace unprefab {

/// Where a node's mesh is drawn, relative to that node.
struct Instances {
    std::vector<Transform> transforms;
};

} // namespace unprefab
