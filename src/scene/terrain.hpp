#pragma once

#include "base/math.hpp"
#include "scene/attachment.hpp"
#include "scene/node_index.hpp"

#include <optional>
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

struct TerrainLayer {
    /// False if it could not be read. It is then plain grey.
    bool is_known = false;
    /// Layers that stand in their TerrainData have none.
    std::optional<std::string> name;
    Vec2 tile_size{1};
    Vec2 tile_offset{0};
    Vec3 tint{1};
    float metallic = 0;
    float smoothness = 0;
    float normal_scale = 1;
    AttachmentPtr color_map;
    AttachmentPtr normal_map;
    AttachmentPtr mask_map;
    Vec4 mask_min{0};
    Vec4 mask_max{1};
};

/// The mesh of its node only approximates it. All its images have Unity's +Z at the top.
struct Terrain {
    NodeIndex node = no_node;
    std::shared_ptr<const Heights> heights;
    /// The heights as a PNG of 16 bits.
    AttachmentPtr height_image;
    Vec3 size{0};
    /// Black where there is a hole; null if there is none.
    AttachmentPtr holes;
    std::vector<TerrainLayer> layers;
    /// Each channel has the weights of one layer.
    std::vector<AttachmentPtr> weight_maps;
    /// How far the mesh is from the heights, in metres.
    float max_error = 0;
};

} // namespace unprefab
