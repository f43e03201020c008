#pragma once

#include "base/math.hpp"

#include <vector>

namespace unprefab {

/// A terrain's square grid. Sample (row, column) lies in its node's space at
/// origin + row * row_step + column * column_step, raised by its value times height_step.
struct Heights {
    int side = 0;
    std::vector<uint16_t> samples;
    Vec3 origin{0};
    Vec3 column_step{0};
    Vec3 row_step{0};
    float height_step = 0;
};

} // namespace unprefab
