#pragma once

#include "scene/mesh.hpp"

namespace unprefab {

/// Meshes that stand in for each other by their size on screen. Only those of the first level hang on their nodes.
struct LodGroup {
    struct Level {
        /// The share of the screen's height below which the next level takes over.
        float screen_height = 0;
        /// The share of the level's range over which it fades.
        float fade_width = 0;
        std::vector<PlacedMesh> renderers;
    };
    enum class Fade { none, cross_fade, speed_tree };

    NodeIndex node = no_node;
    /// In the node's space.
    Vec3 center{0};
    float size = 1;
    Fade fade = Fade::none;
    bool animates_fade = false;
    std::vector<Level> levels;
};

} // namespace unprefab
