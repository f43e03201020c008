#include "convert/drawings/tilemaps.hpp"

#include "codecs/image_operations.hpp"
#include "codecs/png_encoder.hpp"
#include "convert/drawings/drawing.hpp"
#include "convert/drawings/shelf_packing.hpp"
#include "convert/drawings/sprite_images.hpp"
#include "convert/mesh/renderers.hpp"
#include "convert/physics_2d.hpp"
#include "convert/safe_numbers.hpp"
#include "formats/value_math.hpp"

#include <algorithm>

namespace unprefab {
namespace {

CellGrid grid_above(const Hierarchy& hierarchy, ObjectIndex object) {
    constexpr glm::ivec3 swizzles[] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    for (; object != no_object; object = hierarchy[object].parent) {
        const Component* grid = hierarchy[object].find(ClassId::grid);
        if (!grid) continue;
        const Vec3 size = finite_or_zero(vec3_of(grid->fields["m_CellSize"], Vec3(1)));
        return {static_cast<CellGrid::Layout>(bounded(grid->fields["m_CellLayout"], 0, 0, 3)),
                size + finite_or_zero(vec3_of(grid->fields["m_CellGap"])), size,
                swizzles[static_cast<int>(bounded(grid->fields["m_CellSwizzle"], 0, 0, 5))]};
    }
    return {};
}

Mat4 finite_matrix(Value saved) {
    const Mat4 matrix = saved ? mat4_of(saved) : Mat4(1);
    return is_finite(matrix[0] + matrix[1] + matrix[2] + matrix[3]) ? matrix : Mat4(1);
}

void read_cells(Value fields, const Component& renderer, Tilemap& tilemap) {
    // Newer versions keep the kind of collider in the top bits of the flags.
    constexpr int collider_shift = 30;
    constexpr float farthest = 1e6F;
    for (const auto& [position, tile] : fields["m_Tiles"].entries()) {
        const auto index = [&tile = tile](std::string_view name) {
            return static_cast<uint16_t>(tile[name].integer());
        };
        const Tilemap::Cell cell{glm::clamp(finite_or_zero(vec3_of(position)), -farthest, farthest),
                                 index("m_TileSpriteIndex"), index("m_TileMatrixIndex"), index("m_TileColorIndex"),
                                 tile["m_ColliderType"].flag() ||
                                     (tile["m_AllTileFlags"].integer() >> collider_shift) != 0};
        if (cell.sprite < tilemap.sprites.size() && tilemap.sprites[cell.sprite] &&
            cell.matrix < tilemap.matrices.size() && cell.color < tilemap.colors.size())
            tilemap.cells.push_back(cell);
    }
    // The corner that is drawn first: bottom left, bottom right, top left or top right.
    const int64_t corner = renderer.fields["m_SortOrder"].integer();
    const glm::ivec2 signs((corner & 1) != 0 ? -1 : 1, (corner & 2) != 0 ? -1 : 1);
    std::ranges::stable_sort(tilemap.cells, {}, [&](const Tilemap::Cell& cell) {
        return std::tuple(signs.y * cell.position.y, signs.x * cell.position.x, cell.position.z);
    });
}

/// One image for all sprites lets one primitive keep their order. Returns the region of each.
std::vector<Rectangle> pack_sprites(SceneBuilder& builder, SpriteCutter& cutter, const Tilemap& tilemap,
                                    TextureUse& map) {
    // Each sprite's edge is repeated into it, so that no seam shows between tiles.
    constexpr int margin = 2;
    std::vector<glm::ivec2> sizes;
    sizes.reserve(tilemap.sprites.size());
    for (const SpritePtr& sprite : tilemap.sprites) sizes.emplace_back(sprite ? sprite->resolution : Vec2(0));
    const Packing packing = pack_in_shelves(sizes, margin);
    Image atlas(packing.size.x, packing.size.y);
    std::ranges::fill(atlas.span(), 0);
    std::vector<Rectangle> regions;
    for (size_t i = 0; i < sizes.size(); ++i) {
        const glm::ivec2 corner = packing.corners[i];
        regions.push_back({Vec2(corner.x, atlas.height - corner.y - sizes[i].y) / Vec2(packing.size),
                           Vec2(sizes[i]) / Vec2(packing.size)});
        if (!tilemap.sprites[i]) continue;
        map = tilemap.sprites[i]->map;
        const Image pixels = cutter.pixels_of(tilemap.sprites[i]);
        for (int y = -margin; y < pixels.height + margin; ++y)
            for (int x = -margin; x < pixels.width + margin; ++x)
                std::copy_n(pixels.at(std::clamp(x, 0, pixels.width - 1), std::clamp(y, 0, pixels.height - 1)), 4,
                            atlas.at(corner.x + x, corner.y + y));
    }
    if (map.filter != Filter::point) spread_color(atlas);
    map.image = builder.context.attach_image("tiles", ".png", encode_png(atlas, builder.context.pool));
    map.has_mipmaps = false;
    return regions;
}

bool may_overlap(const Tilemap& tilemap) {
    constexpr float tolerance = 1.001F;
    const auto is_larger_than_cell = [&](const SpritePtr& sprite) {
        return sprite &&
               glm::any(glm::greaterThan(sprite->size / sprite->pixels_per_unit, Vec2(tilemap.grid.pitch) * tolerance));
    };
    return tilemap.grid.layout != CellGrid::Layout::rectangle ||
           std::ranges::any_of(tilemap.sprites, is_larger_than_cell);
}

void draw_tilemap(SceneBuilder& builder, SpriteCutter& cutter, const Tilemap& tilemap) {
    Material material = flat_material(builder.scene.nodes[tilemap.node].name, {}, tilemap.color);
    const std::vector<Rectangle> regions = pack_sprites(builder, cutter, tilemap, material.base_color_map);
    material.uses_vertex_colors = std::ranges::any_of(
        tilemap.cells, [&](const Tilemap::Cell& cell) { return tilemap.colors[cell.color] != Vec4(1); });
    const bool has_hard_edges =
        std::ranges::all_of(tilemap.sprites, [](const SpritePtr& sprite) { return !sprite || sprite->has_hard_edges; });
    // A cut-out writes depth, so tiles that overlap in one plane would flicker.
    if (has_hard_edges && tilemap.color.a == 1 && !material.uses_vertex_colors && !may_overlap(tilemap))
        material.alpha_mode = AlphaMode::mask;
    Quads quads;
    Geometry& geometry = quads.geometry;
    for (const Tilemap::Cell& cell : tilemap.cells) {
        const SpriteImage& sprite = *tilemap.sprites[cell.sprite];
        const Vec2 size = sprite.size / sprite.pixels_per_unit;
        const size_t first = geometry.positions.size();
        quads.add({-sprite.pivot * size, size}, regions[cell.sprite]);
        Vec3 pivot = tilemap.grid.position_of(cell.position, tilemap.anchor);
        // Such a grid's Z only lifts and orders its tiles.
        if (tilemap.grid.layout == CellGrid::Layout::isometric_z_as_y) pivot[tilemap.grid.swizzle.y == 2 ? 1 : 2] = 0;
        for (Vec3& corner : std::span(geometry.positions).subspan(first))
            corner = pivot + Vec3(tilemap.matrices[cell.matrix] * Vec4(corner, 1));
        if (material.uses_vertex_colors) geometry.colors.resize(geometry.positions.size(), tilemap.colors[cell.color]);
    }
    hang_drawing(builder, tilemap.node, std::move(geometry), std::move(material));
}

} // namespace

bool sorts_each_tile(const Component& renderer) {
    constexpr int64_t individual = 1;
    return renderer.class_id == ClassId::tilemap_renderer && renderer.fields["m_Mode"].integer() == individual;
}

void convert_tilemap(SceneBuilder& builder, const Component& component) {
    const GameObject& object = builder.hierarchy[component.owner];
    const Component* renderer = object.find(ClassId::tilemap_renderer);
    if (!renderer || !builder.is_wanted(*renderer))
        return builder.context.report.count("renderers", false, renderer ? 1 : 0);
    const Value fields = component.fields;
    const Component* collider = object.find(ClassId::tilemap_collider_2d);
    Tilemap tilemap{.grid = grid_above(builder.hierarchy, component.owner),
                    .anchor = finite_or_zero(vec3_of(fields["m_TileAnchor"])),
                    .color = linear_tint(fields["m_Color"]),
                    .collides = collider && collider->is_enabled() && builder.context.settings.colliders &&
                                !is_part_of_composite(builder.hierarchy, *collider)};
    SpriteCutter cutter(builder);
    for (const Value entry : fields["m_TileSpriteArray"]) {
        SpritePtr& sprite = tilemap.sprites.emplace_back();
        if (entry["m_RefCount"].flag(true))
            builder.attempt(component.owner, [&] { sprite = cutter.sprite_at(component, entry["m_Data"]); });
    }
    const Mat4 orientation = finite_matrix(fields["m_TileOrientationMatrix"]);
    for (const Value entry : fields["m_TileMatrixArray"])
        tilemap.matrices.push_back(orientation * finite_matrix(entry["m_Data"]));
    for (const Value entry : fields["m_TileColorArray"]) tilemap.colors.push_back(linear_tint(entry["m_Data"]));
    read_cells(fields, *renderer, tilemap);
    if (fields["m_AnimatedTiles"].size() != 0)
        builder.warn(Code::approximated, component.owner, "a tilemap's animated tiles stand still");

    if (sorts_each_tile(*renderer))
        builder.warn(Code::approximated, component.owner,
                     "no tile of a tilemap hides a sprite of the same sorting order");
    tilemap.node = builder.add_helper(*renderer, "tiles");
    builder.scene.nodes[tilemap.node].is_hidden = !renderer->is_enabled();
    builder.scene.nodes[tilemap.node].sorting_order =
        static_cast<int32_t>(renderer->fields["m_SortingOrder"].integer());
    if (!tilemap.cells.empty() && !(builder.scene.is_flat && builder.context.settings.native_drawings))
        draw_tilemap(builder, cutter, tilemap);
    builder.context.report.count("renderers", true);
    builder.scene.tilemaps.push_back(std::move(tilemap));
}

} // namespace unprefab
