#include "convert/drawings/draw_order.hpp"

#include "convert/drawings/tilemaps.hpp"
#include "convert/project_settings.hpp"
#include "convert/text/texts.hpp"
#include "scene/node_tree.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// A sorting layer, an order in it, and the nearness to a camera that looks along Z.
using SortingKey = std::tuple<int32_t, int32_t, float>;

SortingKey sorting_key(const SceneBuilder& builder, const Component& component, std::span<const uint32_t> layers) {
    const auto layer = std::ranges::find(layers, static_cast<uint32_t>(component.fields["m_SortingLayerID"].integer()));
    // Without the project's list, the index that was saved beside the id is all there is.
    const int64_t index =
        layer == layers.end() ? component.fields["m_SortingLayer"].integer() : layer - std::ranges::find(layers, 0U);
    const float depth = builder.world(component.owner)[3].z;
    const float nearness = builder.scene.is_flat && std::isfinite(depth) ? -depth : 0;
    return {static_cast<int16_t>(index), static_cast<int16_t>(component.fields["m_SortingOrder"].integer()),
            sorts_each_tile(component) ? -INFINITY : nearness};
}

} // namespace

void decide_flatness(SceneBuilder& builder) {
    using enum ClassId;
    const auto has_any = [](const GameObject& object, std::initializer_list<ClassId> classes) {
        return std::ranges::any_of(classes, [&](ClassId id) { return object.find(id) != nullptr; });
    };
    bool has_sprites = false;
    bool has_2d_parts = false;
    bool has_flat_camera = false;
    for (const GameObject& object : builder.hierarchy.objects()) {
        if (has_any(object, {skinned_mesh_renderer, terrain, rigidbody, box_collider, sphere_collider, capsule_collider,
                             mesh_collider, character_controller}) ||
            (object.find(mesh_renderer) && !renders_text(object)))
            return;
        has_sprites |= has_any(object, {sprite_renderer});
        has_2d_parts |= has_any(object, {tilemap, rigidbody_2d, box_collider_2d, circle_collider_2d,
                                         capsule_collider_2d, polygon_collider_2d, edge_collider_2d});
        has_flat_camera |= object.find(camera) && object.find(camera)->fields["orthographic"].flag();
    }
    builder.scene.is_flat = has_2d_parts || (has_sprites && has_flat_camera) ||
                            game_settings(builder.context, builder.hierarchy.asset()).is_2d;
}

void order_drawings(SceneBuilder& builder) {
    Scene& scene = builder.scene;
    std::multimap<std::vector<SortingKey>, NodeIndex> sorted;
    const auto add = [&](NodeIndex node, std::initializer_list<ClassId> classes) {
        const std::vector<uint32_t>& layers = game_settings(builder.context, builder.hierarchy.asset()).sorting_layers;
        const ObjectIndex owner = owner_of(scene, node);
        std::vector<SortingKey> keys;
        for (const ClassId id : classes)
            if (const Component* renderer = builder.hierarchy[owner].find(id); renderer && keys.empty())
                keys.push_back(sorting_key(builder, *renderer, layers));
        if (keys.empty()) return;
        for (ObjectIndex above = owner; above != no_object; above = builder.hierarchy[above].parent)
            if (const Component* group = builder.hierarchy[above].find(ClassId::sorting_group);
                group && group->is_enabled())
                keys.insert(keys.begin(), {sorting_key(builder, *group, layers), {0, above, 0}});
        sorted.emplace(std::move(keys), node);
    };
    for (const SpriteRenderer& sprite : scene.sprites) add(sprite.node, {ClassId::sprite_renderer});
    for (const Tilemap& tilemap : scene.tilemaps) add(tilemap.node, {ClassId::tilemap_renderer});
    for (const Line& line : scene.lines) add(line.node, {ClassId::line_renderer, ClassId::trail_renderer});
    for (const Text& text : scene.texts) add(text.node, {ClassId::mesh_renderer, ClassId::canvas});

    const std::vector<SortingKey>* before = nullptr;
    uint32_t rank = 0;
    for (const auto& [keys, node] : sorted) {
        if (before && *before != keys) ++rank;
        before = &keys;
        scene.draw_orders.push_back({node, std::get<0>(keys.front()), std::get<1>(keys.front()), rank});
    }
}

} // namespace unprefab
