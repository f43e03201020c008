#include "destinations/godot/drawings/drawings.hpp"

#include "destinations/godot/drawings/labels.hpp"
#include "destinations/godot/drawings/lines.hpp"
#include "destinations/godot/drawings/tile_layers.hpp"
#include "destinations/godot/nodes/renderers.hpp"
#include "destinations/godot/resources/imports.hpp"
#include "destinations/godot/ui/placement.hpp"
#include "scene/by_node.hpp"
#include "scene/node_tree.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

/// In metres.
float pixel_size(const SpriteImage& sprite) {
    return rounded(sprite.size.x / (sprite.resolution.x * sprite.pixels_per_unit));
}

/// Null if it never shows one.
SpritePtr first_frame(const SpriteRenderer& renderer) {
    const auto found = std::ranges::find_if(renderer.frames, [](const SpritePtr& frame) { return frame != nullptr; });
    return found == renderer.frames.end() ? nullptr : *found;
}

void set_sprite(Builder& builder, NodeIndex object, const Part& part) {
    const SpriteRenderer& renderer = builder.scene.sprites[part.index];
    const bool is_flat = builder.scene.is_flat;
    const SpritePtr first = first_frame(renderer);
    Properties& properties = builder.properties(part.tree_node);
    properties.set(is_flat ? "self_modulate" : "modulate", Variant::color(renderer.color, renderer.color.a),
                   Variant::color(Vec3(1)));
    if (is_flat) set_filter(properties, first);
    if (renderer.material && renderer.material->render_state().blend == BlendMode::additive)
        properties.set("material", embedded_resource("CanvasItemMaterial", Properties().set("blend_mode", 1)));
    if (space_of(part.type) == Space::other) {
        const Vec2 signs(renderer.is_flipped.x ? -1 : 1, renderer.is_flipped.y ? -1 : 1);
        set_patches(builder.project, properties, first, renderer.mode == SpriteRenderer::Mode::tiled);
        return place_in_plane(builder, part.tree_node, object,
                              {-first->pivot * glm::abs(renderer.size), glm::abs(renderer.size)}, pixel_size(*first),
                              signs);
    }
    properties.set("texture", sprite_texture(builder.project, renderer.sprite))
        .set("flip_h", bool{renderer.is_flipped.x}, false)
        .set("flip_v", bool{renderer.is_flipped.y}, false);
    if (!first) return;
    properties.set("offset", sprite_offset(renderer, *first, is_flat), Vec2(0));
    constexpr int sharp = 2;
    constexpr int smooth = 3;
    if (!is_flat)
        properties.set("pixel_size", pixel_size(*first), 0.01F)
            .set("texture_filter", first->map.filter == Filter::point ? sharp : smooth, smooth);
}

/// A sorting layer and an order give the same index in a prefab and its instances. Where those do not tell all, as when
/// distances or groups decide, the ranks within the scene must.
std::map<uint32_t, int> z_indices(std::span<const DrawOrder> orders) {
    constexpr int highest = 4096;
    constexpr int orders_in_a_layer = 256;
    std::map<uint32_t, int> indices;
    for (const DrawOrder& order : orders)
        indices[order.rank] = std::clamp(order.layer * orders_in_a_layer + order.order, -highest, highest);
    if (std::ranges::adjacent_find(indices, [](const auto& a, const auto& b) { return a.second >= b.second; }) ==
        indices.end())
        return indices;
    const auto count = static_cast<int64_t>(indices.size());
    for (auto& [rank, index] : indices)
        index = static_cast<int>(count <= highest ? rank : rank * int64_t{highest} / count);
    return indices;
}

} // namespace

Vec2 sprite_offset(const SpriteRenderer& renderer, const SpriteImage& sprite, bool is_flat) {
    return (0.5F - sprite.pivot) * sprite.resolution *
           Vec2(renderer.is_flipped.x ? -1 : 1, renderer.is_flipped.y != is_flat ? -1 : 1);
}

ResourcePtr sprite_texture(Project& project, const SpritePtr& sprite) {
    return sprite
               ? imported_image(project, sprite->map.image, ImageUse::exact_color, sprite->map.filter != Filter::point)
               : nullptr;
}

void set_filter(Properties& properties, const SpritePtr& sprite) {
    constexpr int nearest = 1;
    properties.set("texture_filter", sprite && sprite->map.filter == Filter::point ? nearest : 0, 0);
}

void set_patches(Project& project, Properties& properties, const SpritePtr& sprite, bool repeats) {
    constexpr std::string_view sides[] = {"left", "bottom", "right", "top"};
    properties.set("texture", sprite_texture(project, sprite));
    for (int side = 0; side < 4; ++side)
        properties.set(fmt::format("patch_margin_{}", sides[side]),
                       std::lround(sprite->border[side] * sprite->resolution.x / sprite->size.x), 0);
    properties.set("axis_stretch_horizontal", repeats ? 1 : 0, 0).set("axis_stretch_vertical", repeats ? 1 : 0, 0);
}

Mat4 drawing_correction(const Builder& builder, const Part& part) {
    const Mirror& mirror = builder.context.settings.mirror;
    if (!builder.scene.is_flat)
        return mirror.axis() == Mirror::Axis::x ? Transform{.rotation = Quat(0, 0, 1, 0)}.matrix() : Mat4(1);
    if (part.kind == Part::Kind::tilemap) return mirror(tile_layer_placement(builder.scene.tilemaps[part.index], 0));
    const SpritePtr sprite = part.kind == Part::Kind::sprite ? first_frame(builder.scene.sprites[part.index]) : nullptr;
    return Transform{.scale = Vec3(sprite ? rounded(pixels_per_metre * pixel_size(*sprite)) : 1)}.matrix();
}

void add_drawings(Builder& builder) {
    using enum Part::Kind;
    const ByNode orders(builder.scene.draw_orders);
    const std::map<uint32_t, int> indices = z_indices(builder.scene.draw_orders);
    using Set = void (*)(Builder&, NodeIndex, const Part&);
    for (const std::pair<Part::Kind, Set>& row : {std::pair<Part::Kind, Set>(sprite, set_sprite),
                                                  {tilemap, set_tile_layers},
                                                  {line, set_line},
                                                  {text, set_free_label}}) {
        builder.for_each_part(row.first, [&](NodeIndex object, const Part& part) {
            if (row.first == text && builder.plan[object].element) return;
            row.second(builder, object, part);
            builder.bind_visibility(part);
            const DrawOrder* order = orders.first(part.node);
            const int index = order ? indices.at(order->rank) : builder.scene.nodes[part.node].sorting_order;
            if (builder.scene.is_flat)
                builder.properties(part.tree_node).set("z_index", index, 0).set("z_as_relative", index == 0, true);
            else
                builder.properties(part.tree_node).set("sorting_offset", sorting_offset(index), 0.0F);
        });
    }
}

} // namespace unprefab::godot
