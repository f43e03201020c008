#pragma once

#include "base/geometry.hpp"
#include "scene/sprites.hpp"

namespace unprefab {

/// Gathers flat faces in Unity's space, where they face -Z and V runs upwards.
class Quads {
public:
    /// What lies outside `clip` is cut off.
    explicit Quads(std::optional<Rectangle> clip = std::nullopt) : clip_(clip) {}

    Geometry geometry{.submeshes = {{}}};

    /// `region` is the part of the image that it shows.
    void add(Rectangle place, Rectangle region = {Vec2(0), Vec2(1)});
    /// Nine patches, whose corners keep their size. The others are stretched, or else repeat. A pixel of the sprite is
    /// `pixel_size` large. Returns false if there would be too many tiles, and they were stretched.
    bool add_patches(Rectangle place, const SpriteImage& sprite, float pixel_size, bool repeats,
                     bool fills_center = true);
    /// The part of the rectangle that a ray from `center` sweeps, counter-clockwise from `start`. The centre and the
    /// angles, in radians, are those in a square from 0 to 1.
    void add_sector(Rectangle place, Vec2 center, float start, float sweep);

private:
    uint32_t add_vertex(Vec2 position, Vec2 uv);

    std::optional<Rectangle> clip_;
};

/// The mesh of a sprite renderer with this sprite, in Unity's space.
Geometry sprite_geometry(const SpriteRenderer& renderer, const SpriteImage& sprite);
std::shared_ptr<const Material> sprite_material(const SpriteRenderer& renderer, const SpriteImage& sprite);

/// Unlit, blended, and seen from both sides.
Material flat_material(std::string name, TextureUse map, Vec4 color);

} // namespace unprefab
