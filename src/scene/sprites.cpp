#include "scene/sprites.hpp"

namespace unprefab {

Vec3 CellGrid::position_of(glm::ivec3 cell, Vec3 within) const {
    constexpr float hexagon_row_share = 0.75F;
    Vec3 point = Vec3(cell) * pitch + within * size;
    if (layout == Layout::hexagon) {
        point = {point.x + (cell.y % 2 == 0 ? 0 : pitch.x / 2), point.y * hexagon_row_share, point.z};
    } else if (layout != Layout::rectangle) {
        const Vec3 cells = Vec3(cell) + within;
        const float rise = layout == Layout::isometric_z_as_y ? cells.z * pitch.z : 0;
        point = {(cells.x - cells.y) * pitch.x / 2, (cells.x + cells.y + rise) * pitch.y / 2, point.z};
    }
    return {point[swizzle.x], point[swizzle.y], point[swizzle.z]};
}

} // namespace unprefab
