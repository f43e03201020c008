#pragma once

#include "codecs/image.hpp"
#include "scene/sprites.hpp"

namespace unprefab {

/// A look-alike of a sprite that comes with Unity or its 2D package, and so is in no project.
struct StockSprite {
    /// But for its map.
    SpriteImage description;
    /// For a point from -1 to 1, with Y up: how far it is outside the outline.
    float (*distance)(Vec2) = nullptr;
    float brightness = 1;
    /// Of a line along the outline.
    float rim_brightness = 1;

    Image draw() const;
};

/// Null for any other.
const StockSprite* find_stock_sprite(std::string_view guid, int64_t file_id);

} // namespace unprefab
