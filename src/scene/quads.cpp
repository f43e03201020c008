#include "scene/quads.hpp"

#include "scene/mirror.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

namespace unprefab {
namespace {

/// A stretch of one axis, and the stretch of the image that it shows.
struct Strip {
    float start = 0;
    float length = 0;
    float image_start = 0;
    float image_length = 0;
    bool is_border = false;
};

constexpr float most_tiles_across = 200;

} // namespace

uint32_t Quads::add_vertex(Vec2 position, Vec2 uv) {
    geometry.positions.emplace_back(position, 0);
    geometry.normals.emplace_back(0, 0, -1);
    geometry.uvs[0].push_back(uv);
    return static_cast<uint32_t>(geometry.positions.size() - 1);
}

void Quads::add(Rectangle place, Rectangle region) {
    Vec2 low = place.corner;
    Vec2 high = low + place.size;
    if (clip_) {
        low = glm::max(low, clip_->corner);
        high = glm::min(high, clip_->corner + clip_->size);
    }
    if (!(low.x < high.x && low.y < high.y) || !is_finite(Vec4(low, high))) return;
    const auto first = static_cast<uint32_t>(geometry.positions.size());
    for (const Vec2 corner : {low, Vec2(low.x, high.y), Vec2(high.x, low.y), high})
        add_vertex(corner, region.corner + region.size * (corner - place.corner) / place.size);
    for (const uint32_t corner : {0, 1, 2, 2, 1, 3}) geometry.submeshes[0].indices.push_back(first + corner);
}

bool Quads::add_patches(Rectangle place, const SpriteImage& sprite, float pixel_size, bool repeats, bool fills_center) {
    std::array<std::vector<Strip>, 2> strips;
    bool are_few = true;
    for (int axis = 0; axis < 2; ++axis) {
        const Vec2 shares = Vec2(sprite.border[axis], sprite.border[axis + 2]) / sprite.size[axis];
        const float whole = sprite.size[axis] * pixel_size;
        const Vec2 borders = shares * std::min(whole, place.size[axis] / std::max(shares.x + shares.y, 1e-9F));
        const float middle = place.size[axis] - borders.x - borders.y;
        const float inside = 1 - shares.x - shares.y;
        const bool can_repeat = middle <= most_tiles_across * inside * whole;
        const float tile = repeats && can_repeat ? inside * whole : middle;
        are_few &= !repeats || can_repeat;
        strips[axis] = {{place.corner[axis], borders.x, 0, shares.x, true},
                        {place.corner[axis] + borders.x + middle, borders.y, 1 - shares.y, shares.y, true}};
        for (int i = 0; tile > 0 && static_cast<float>(i) * tile < middle * (1 - 1e-5F); ++i) {
            const float done = static_cast<float>(i) * tile;
            const float length = std::min(tile, middle - done);
            strips[axis].push_back({place.corner[axis] + borders.x + done, length, shares.x, inside * length / tile});
        }
    }
    for (const Strip& x : strips[0])
        for (const Strip& y : strips[1])
            if (fills_center || x.is_border || y.is_border)
                add({{x.start, y.start}, {x.length, y.length}},
                    {{x.image_start, y.image_start}, {x.image_length, y.image_length}});
    return are_few;
}

void Quads::add_sector(Rectangle place, Vec2 center, float start, float sweep) {
    constexpr float eighth = std::numbers::pi_v<float> / 4;
    // From the middle of a side, each half of the square is swept as a quarter of it is from its middle.
    const Vec2 reach = glm::max(center, 1.0F - center);
    const auto add_point = [&](Vec2 point) { return add_vertex(place.corner + point * place.size, point); };
    const auto add_rim = [&](float angle) {
        const Vec2 way(std::cos(angle), std::sin(angle));
        return add_point(center + reach * way / std::max(std::abs(way.x), std::abs(way.y)));
    };
    if (!(sweep > 0)) return;
    const uint32_t hub = add_point(center);
    uint32_t before = add_rim(start);
    for (auto step = static_cast<int>(std::floor(start / eighth + 1e-4F)) + 1;; ++step) {
        const float angle = std::min(static_cast<float>(step) * eighth, start + sweep);
        const uint32_t next = add_rim(angle);
        geometry.submeshes[0].indices.insert(geometry.submeshes[0].indices.end(),
                                             {hub, next, std::exchange(before, next)});
        if (angle >= start + sweep - 1e-4F) return;
    }
}

Geometry sprite_geometry(const SpriteRenderer& renderer, const SpriteImage& sprite) {
    const Vec2 size =
        renderer.mode == SpriteRenderer::Mode::simple ? sprite.size / sprite.pixels_per_unit : glm::abs(renderer.size);
    Quads quads;
    if (renderer.mode == SpriteRenderer::Mode::simple)
        quads.add({-sprite.pivot * size, size});
    else
        quads.add_patches({-sprite.pivot * size, size}, sprite, 1 / sprite.pixels_per_unit,
                          renderer.mode == SpriteRenderer::Mode::tiled);
    const Vec3 signs(renderer.is_flipped.x ? -1 : 1, renderer.is_flipped.y ? -1 : 1, 1);
    for (Vec3& position : quads.geometry.positions) position *= signs;
    if (signs.x != signs.y) reverse_winding(quads.geometry);
    return std::move(quads.geometry);
}

std::shared_ptr<const Material> sprite_material(const SpriteRenderer& renderer, const SpriteImage& sprite) {
    Material material = flat_material(sprite.name, sprite.map, renderer.color);
    if (const std::shared_ptr<const Material>& own = renderer.material) {
        material.base_color *= own->base_color;
        material.is_unlit = own->is_unlit;
        material.state = own->state;
    } else if (sprite.has_hard_edges && renderer.color.a == 1) {
        // Readers then order it by depth, from any side.
        material.alpha_mode = AlphaMode::mask;
    }
    return std::make_shared<const Material>(std::move(material));
}

Material flat_material(std::string name, TextureUse map, Vec4 color) {
    return {.name = std::move(name),
            .base_color = color,
            .base_color_map = std::move(map),
            .alpha_mode = AlphaMode::blend,
            .is_double_sided = true,
            .is_unlit = true};
}

} // namespace unprefab
