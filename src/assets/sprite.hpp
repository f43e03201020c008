#pragma once

#include "assets/sprite/atlases.hpp"
#include "base/math.hpp"
#include "codecs/image.hpp"

namespace unprefab {

class TaskPool;

/// In pixels, from the bottom left corner.
struct PixelRect {
    Vec2 corner{0};
    Vec2 size{0};
};

/// How an atlas holds a sprite, in the order of Unity's numbers.
enum class SpriteRotation { none, flip_horizontal, flip_vertical, half_turn, quarter_turn };

/// A sprite whichever form it came in. It holds no pixels.
struct Sprite {
    std::string name;
    /// The sprite's rectangle in the picture that it was first cut from. `rect.size / pixels_per_unit` is its size in
    /// the scene.
    PixelRect rect;
    /// Where its origin is, from 0 to 1 across `rect`.
    Vec2 pivot{0.5F};
    float pixels_per_unit = 100;
    /// For nine-slicing: left, bottom, right and top, in pixels.
    Vec4 border{0};

    ObjectKey texture;
    /// Holds the alpha in its red, where the texture's format has none.
    std::optional<ObjectKey> alpha_texture;
    /// Where its pixels lie in `texture` as stored. Transparent margins may have been trimmed away.
    PixelRect texture_rect;
    /// Where those pixels belong within `rect`.
    Vec2 texture_offset{0};
    /// Stored pixels for each of the pixels above: less than 1 in a reduced variant of an atlas.
    float texture_scale = 1;
    SpriteRotation rotation = SpriteRotation::none;
    /// Polygons in pixels within `rect`, outside which the texture may hold other sprites. Empty when all is its own.
    std::vector<std::vector<Vec2>> shape;
};

struct SheetEntry {
    int64_t id = 0;
    std::string name;
};

/// The sprites that a project's image file is cut into by its .meta; none if it is not imported as sprites.
std::vector<SheetEntry> list_sprites(const Library& library, const Asset& image);

/// A Sprite object, or a sprite of a project's image file. Throws Error.
Sprite load_sprite(const Library& library, ObjectKey key, SpriteAtlases& atlases);

/// The stored pixels of the sprite's texture, with their alpha. Decode them once for all the sprites that share them.
Image decode_sprite_texture(const Library& library, const Sprite& sprite, TaskPool& pool);

/// The sprite upright and alone, as large as its `rect`. Throws Error if it lies outside `texture`.
Image cut_sprite(const Sprite& sprite, const Image& texture);

} // namespace unprefab
