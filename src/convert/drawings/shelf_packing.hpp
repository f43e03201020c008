#pragma once

#include "base/math.hpp"

#include <span>
#include <vector>

namespace unprefab {

/// Where rectangles lie in an atlas, from its top left corner.
struct Packing {
    glm::ivec2 size{1};
    std::vector<glm::ivec2> corners;
};

/// In rows, the tallest first, with `margin` pixels around each.
Packing pack_in_shelves(std::span<const glm::ivec2> sizes, int margin);

} // namespace unprefab
