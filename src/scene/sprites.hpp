#pragma once

#include "scene/material.hpp"
#include "scene/node_index.hpp"

#include <memory>
#include <vector>

namespace unprefab {

// Flat things keep the axes of Unity's XY plane, as it is seen from the front: X to the right and Y up.

struct Rectangle {
    /// The lower left one.
    Vec2 corner{0};
    Vec2 size{0};
};

/// A sprite, cut out as an image of its own.
struct SpriteImage {
    std::string name;
    TextureUse map;
    /// The size of that image. `--max-texture-size` may have made it less than `size`.
    Vec2 resolution{1};
    /// In Unity's pixels.
    Vec2 size{1};
    /// From 0 to 1 across it.
    Vec2 pivot{0.5F};
    float pixels_per_unit = 100;
    /// Left, bottom, right and top, in Unity's pixels.
    Vec4 border{0};
    /// Each pixel is opaque or clear.
    bool has_hard_edges = false;
};

using SpritePtr = std::shared_ptr<const SpriteImage>;

/// Its node has its mesh too.
struct SpriteRenderer {
    /// In the order of Unity's numbers.
    enum class Mode { simple, sliced, tiled };

    NodeIndex node = no_node;
    /// Null if only a clip gives it one.
    SpritePtr sprite;
    Vec4 color{1};
    glm::bvec2 is_flipped{false};
    Mode mode = Mode::simple;
    /// Unless it is simple.
    Vec2 size{1};
    /// Null for the default material. Else what that material does to a sprite.
    std::shared_ptr<const Material> material;
    /// What the values of its Track::Property::sprite count. One may be null.
    std::vector<SpritePtr> frames;
};

/// When a sprite, tilemap or line is drawn among the others.
struct DrawOrder {
    NodeIndex node = no_node;
    /// Of its outermost sorting group, or else its own. The default layer is 0.
    int32_t layer = 0;
    int32_t order = 0;
    /// Among all of its scene, from 0, with groups and distances worked in. Higher ones are drawn over lower ones.
    uint32_t rank = 0;
};

/// Where the cells of a Grid lie.
struct CellGrid {
    /// In the order of Unity's numbers.
    enum class Layout { rectangle, hexagon, isometric, isometric_z_as_y };

    Layout layout = Layout::rectangle;
    /// From one cell to the next, with the gap.
    Vec3 pitch{1};
    Vec3 size{1};
    /// For each axis of the result, the grid's own that it takes.
    glm::ivec3 swizzle{0, 1, 2};

    /// A point in a cell, given from 0 to 1 across it.
    Vec3 position_of(glm::ivec3 cell, Vec3 within) const;
};

struct Tilemap {
    struct Cell {
        glm::ivec3 position{0};
        // Indices into the lists below.
        uint16_t sprite = 0;
        uint16_t matrix = 0;
        uint16_t color = 0;
        bool is_solid = false;
    };

    NodeIndex node = no_node;
    CellGrid grid;
    /// Where a sprite's pivot lies in its cell.
    Vec3 anchor{0.5F, 0.5F, 0};
    Vec4 color{1};
    /// In the order in which they are drawn.
    std::vector<Cell> cells;
    std::vector<SpritePtr> sprites;
    std::vector<Mat4> matrices;
    std::vector<Vec4> colors;
    /// Whether the solid cells collide by themselves, and not through a CompositeCollider2D's outlines.
    bool collides = false;
};

/// A LineRenderer, or a TrailRenderer.
struct Line {
    NodeIndex node = no_node;
    /// In the node's space, and in the scene's axes. A trail has none.
    std::vector<Vec3> points;
    bool loops = false;
    /// Else it lies flat in its node's XY plane.
    bool faces_camera = true;
    /// It stays where it is when its node moves.
    bool is_in_world_space = false;
    /// Evenly from its start to its end.
    std::vector<float> widths;
    std::vector<Vec4> colors;
    /// Set for a trail: how long each point stays.
    std::optional<float> trail_seconds;
    std::shared_ptr<const Material> material;
};

} // namespace unprefab
