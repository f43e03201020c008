#include "scene/grid_layout.hpp"

#include "scene/node_tree.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace unprefab {
namespace {

/// As seen from above. It includes the origin.
struct Footprint {
    Vec2 low{0};
    Vec2 high{0};
};

std::map<NodeIndex, Footprint> footprints_of_tops(const Scene& scene) {
    const std::vector<Mat4> worlds = world_matrices(scene);
    std::map<NodeIndex, Footprint> footprints;
    for (NodeIndex index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        if (!node.is_written || (!node.mesh && node.parent != no_node)) continue;
        NodeIndex top = index;
        while (scene.nodes[top].parent != no_node) top = scene.nodes[top].parent;
        Footprint& footprint = footprints[top];
        if (!node.mesh) continue;
        const Skin* skin = node.skin ? &scene.skins[*node.skin] : nullptr;
        const Mat4 world =
            skin && !skin->joints.empty() ? worlds[skin->joints[0]] * skin->inverse_bind_matrices[0] : worlds[index];
        for (const Vec3& position : scene.meshes[*node.mesh].geometry->positions) {
            const Vec3 point(world * Vec4(position, 1));
            if (!is_finite(point)) continue;
            footprint = {glm::min(footprint.low, Vec2(point.x, point.z)),
                         glm::max(footprint.high, Vec2(point.x, point.z))};
        }
    }
    return footprints;
}

} // namespace

void lay_out_on_grid(Scene& scene) {
    constexpr float room_for_gaps = 1.25F;
    constexpr float smallest_cell = 0.1F;
    const std::map<NodeIndex, Footprint> footprints = footprints_of_tops(scene);
    const auto side = static_cast<size_t>(std::ceil(std::sqrt(footprints.size())));
    std::vector<float> widths(side, smallest_cell);
    std::vector<float> depths(side, smallest_cell);
    for (size_t cell = 0; const auto& [top, footprint] : footprints) {
        const Vec2 size = room_for_gaps * (footprint.high - footprint.low);
        widths[cell % side] = std::max(widths[cell % side], size.x);
        depths[cell / side] = std::max(depths[cell / side], size.y);
        ++cell;
    }
    const auto middle_of = [](std::span<const float> sizes, size_t index) {
        return std::accumulate(sizes.begin(), sizes.begin() + static_cast<ptrdiff_t>(index), sizes[index] / 2);
    };
    for (size_t cell = 0; const auto& [top, footprint] : footprints) {
        const Vec2 shift = Vec2(middle_of(widths, cell % side), middle_of(depths, cell / side)) -
                           (footprint.low + footprint.high) / 2.0F;
        scene.nodes[top].local.position += Vec3(shift.x, 0, shift.y);
        ++cell;
    }
}

} // namespace unprefab
