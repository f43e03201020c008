#include "convert/drawings/shelf_packing.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"

#include <algorithm>
#include <numeric>

namespace unprefab {

Packing pack_in_shelves(std::span<const glm::ivec2> sizes, int margin) {
    double area = 0;
    Packing packing{.corners = std::vector<glm::ivec2>(sizes.size())};
    for (const glm::ivec2 size : sizes) {
        area += static_cast<double>(size.x + 2 * margin) * (size.y + 2 * margin);
        packing.size.x = std::max(packing.size.x, size.x + 2 * margin);
    }
    if (area > double{limits::texture_side} * limits::texture_side)
        fail(Code::limit_exceeded, "its images do not fit an atlas of {} pixels a side; try --max-texture-size",
             limits::texture_side);
    packing.size.x = std::max(packing.size.x, static_cast<int>(std::ceil(std::sqrt(area))));
    std::vector<size_t> order(sizes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](size_t i) { return sizes[i].y; });
    glm::ivec2 pen(0);
    for (const size_t i : order) {
        const glm::ivec2 room = sizes[i] + 2 * margin;
        if (pen.x + room.x > packing.size.x) pen = {0, packing.size.y};
        packing.corners[i] = pen + margin;
        packing.size.y = std::max(packing.size.y, pen.y + room.y);
        pen.x += room.x;
    }
    return packing;
}

} // namespace unprefab
