#include "destinations/godot/drawings/tile_layers.hpp"

#include "base/hash.hpp"
#include "destinations/godot/drawings/drawings.hpp"

namespace unprefab::godot {
namespace {

using GridLayout = CellGrid::Layout;

/// The pixels in a metre of a cell's image, as it is scaled there.
float density_of(const Tilemap& tilemap, const Tilemap::Cell& cell) {
    const SpriteImage& sprite = *tilemap.sprites[cell.sprite];
    const float scale = std::max(glm::length(Vec2(tilemap.matrices[cell.matrix][0])), 1e-3F);
    return std::max(std::round(sprite.pixels_per_unit * sprite.resolution.x / (sprite.size.x * scale)), 1.0F);
}

float first_density(const Tilemap& tilemap) {
    return tilemap.cells.empty() ? pixels_per_metre : density_of(tilemap, tilemap.cells.front());
}

/// How Unity's grid lies on Godot's.
class TileGrid {
public:
    TileGrid(const Tilemap& tilemap, float density)
        : density(density), tilemap_(tilemap), grid_(tilemap.grid), is_turned_(grid_.swizzle.x == 1) {
        const Vec2 pitch = glm::abs(is_turned_ ? Vec2(grid_.pitch.y, grid_.pitch.x) : Vec2(grid_.pitch));
        tile_size = glm::clamp(glm::round(pitch * density), 1.0F, 1e5F);
        metres_per_pixel = glm::max(pitch, 1e-6F) / tile_size;
    }

    /// Pixels in a metre. A layer draws all its images at one size.
    float density;
    Vec2 tile_size{1};
    Vec2 metres_per_pixel{1};

    bool is_hexagonal() const { return grid_.layout == GridLayout::hexagon; }
    bool is_rectangular() const { return grid_.layout == GridLayout::rectangle; }

    glm::ivec2 coordinates_of(glm::ivec3 cell) const {
        const glm::ivec2 upright = is_turned_ ? glm::ivec2(cell.y, cell.x) : glm::ivec2(cell);
        return {upright.x, is_rectangular() ? -upright.y - 1 : -upright.y};
    }

    /// Of a cell, in Unity's plane.
    Vec2 center_of(glm::ivec3 cell) const {
        return grid_.position_of(cell, is_hexagonal() ? Vec3(0) : Vec3(0.5F, 0.5F, 0));
    }

    Mat4 placement(int z) const {
        // Where Godot has the middle of Unity's first cell, with Y up.
        const Vec2 first = tile_size * Vec2(0.5F, is_rectangular() ? 0.5F : is_hexagonal() && is_turned_ ? -1 : -0.5F);
        return Transform{.position = {center_of({0, 0, z}) - first * metres_per_pixel, 0},
                         .scale = {metres_per_pixel * pixels_per_metre, 1}}
            .matrix();
    }

    void set_shape(Properties& tile_set) const {
        constexpr int isometric = 1;
        constexpr int hexagon = 3;
        constexpr int stacked_offset = 1;
        constexpr int diamond_right = 4;
        if (is_hexagonal())
            tile_set.set("tile_shape", hexagon)
                .set("tile_layout", is_turned_ ? stacked_offset : 0, 0)
                .set("tile_offset_axis", is_turned_ ? 1 : 0, 0);
        else if (!is_rectangular())
            tile_set.set("tile_shape", isometric).set("tile_layout", diamond_right);
        tile_set.set("tile_size", Variant::numbers("Vector2i", {tile_size.x, tile_size.y}));
    }

    /// From the middle of a cell to that of its sprite, in Godot's pixels.
    Vec2 shift_of(const SpriteImage& sprite, const Mat4& matrix) const {
        const Vec2 middle = Vec2(grid_.position_of({0, 0, 0}, tilemap_.anchor)) +
                            Vec2(matrix * Vec4((0.5F - sprite.pivot) * sprite.size / sprite.pixels_per_unit, 0, 1));
        return glm::clamp(glm::round((middle - center_of({0, 0, 0})) / metres_per_pixel * Vec2(1, -1)), -1e5F, 1e5F);
    }

    std::vector<float> outline() const {
        const Vec2 half = tile_size / 2.0F;
        if (is_rectangular()) return {-half.x, -half.y, half.x, -half.y, half.x, half.y, -half.x, half.y};
        return {0, -half.y, half.x, 0, 0, half.y, -half.x, 0};
    }

private:
    const Tilemap& tilemap_;
    const CellGrid& grid_;
    /// Its X and Y are swapped, as for hexagons with flat tops.
    bool is_turned_;
};

/// A source for each sprite, and in it an alternative tile for each way that the sprite is turned, tinted or solid.
class TileSetMaker {
public:
    TileSetMaker(Builder& builder, const Tilemap& tilemap, float density)
        : builder_(builder), tilemap_(tilemap), grid_(tilemap, density) {}

    const TileGrid& grid() const { return grid_; }

    uint16_t alternative_of(const Tilemap::Cell& cell) {
        // Higher numbers are Godot's flags.
        constexpr size_t most_alternatives = 4095;
        Source& source = sources_[cell.sprite];
        const std::tuple look(cell.matrix, cell.color, cell.is_solid && tilemap_.collides);
        if (const auto known = source.alternatives.find(look); known != source.alternatives.end()) return known->second;
        if (source.alternatives.size() == most_alternatives) {
            builder_.warn(Code::limit_exceeded, tilemap_.node,
                          fmt::format("a tile keeps only {} tints and turns", most_alternatives));
            return 0;
        }
        // Godot lets only the further alternatives be turned.
        const bool is_plain = source.alternatives.empty() && tilemap_.matrices[cell.matrix] == Mat4(1);
        if (source.alternatives.empty() && !is_plain) source.tiles.set("0:0/0", 0);
        const auto number = static_cast<uint16_t>(is_plain ? 0 : source.alternatives.size() + 1);
        set_tile(source.tiles, fmt::format("0:0/{}", number), cell);
        return source.alternatives[look] = number;
    }

    ResourcePtr finish(uint32_t layer) {
        Properties tile_set;
        grid_.set_shape(tile_set);
        if (tilemap_.collides) tile_set.set("physics_layer_0/collision_layer", 1U << layer % GameSettings::layer_count);
        std::map<uint16_t, Resource> atlases;
        Stamp whole = Stamp().add(embedded_resource("TileSet", tile_set)->hash);
        for (const auto& [index, source] : sources_) {
            const SpritePtr& sprite = tilemap_.sprites[index];
            Properties atlas;
            atlas.set("resource_name", Variant::string(sprite->name))
                .set("texture", sprite_texture(builder_.project, sprite))
                .set("texture_region_size", Variant::numbers("Vector2i", {sprite->resolution.x, sprite->resolution.y}));
            for (const Property& property : source.tiles) atlas.set(property.name, property.value);
            atlases[index] = *embedded_resource("TileSetAtlasSource", std::move(atlas));
            whole.add(index).add(atlases[index].hash);
        }
        // A TileSet takes a source away from any other that has it, so equal sources must not be merged.
        for (auto& [index, atlas] : atlases) {
            atlas.hash = Stamp(whole).add(index).value;
            tile_set.set(fmt::format("sources/{}", index), std::make_shared<const Resource>(std::move(atlas)));
        }
        return embedded_resource("TileSet", std::move(tile_set));
    }

private:
    struct Source {
        std::map<std::tuple<uint16_t, uint16_t, bool>, uint16_t> alternatives;
        Properties tiles;
    };

    void set_tile(Properties& tiles, const std::string& tile, const Tilemap::Cell& cell) {
        const SpriteImage& sprite = *tilemap_.sprites[cell.sprite];
        const Mat4& matrix = tilemap_.matrices[cell.matrix];
        const Vec4 color = tilemap_.colors[cell.color];
        const Vec2 shift = grid_.shift_of(sprite, matrix);
        const bool is_transposed = std::abs(matrix[0].y) > std::abs(matrix[0].x);
        tiles.set(tile, 0)
            .set(tile + "/flip_h", is_transposed ? matrix[1].x > 0 : matrix[0].x < 0, false)
            .set(tile + "/flip_v", is_transposed ? matrix[0].y > 0 : matrix[1].y < 0, false)
            .set(tile + "/transpose", is_transposed, false)
            .set(tile + "/texture_origin", Variant::numbers("Vector2i", {-shift.x, -shift.y}),
                 Variant::numbers("Vector2i", {0, 0}))
            .set(tile + "/modulate", Variant::color(color, color.a), Variant::color(Vec3(1)));
        if (cell.is_solid && tilemap_.collides)
            tiles.set(tile + "/physics_layer_0/polygon_0/points",
                      Variant::numbers("PackedVector2Array", grid_.outline()));
        const Vec2 across = glm::abs(Vec2(matrix[0]));
        if (std::min(across.x, across.y) > 0.03F ||
            std::abs(glm::length(across) - glm::length(Vec2(matrix[1]))) > 0.03F)
            builder_.warn(Code::approximated, tilemap_.node,
                          "some tiles are not slanted or stretched as in Unity, since a TileMapLayer only turns them "
                          "by quarters");
    }

    Builder& builder_;
    const Tilemap& tilemap_;
    TileGrid grid_;
    std::map<uint16_t, Source> sources_;
};

} // namespace

Mat4 tile_layer_placement(const Tilemap& tilemap, int z) {
    return TileGrid(tilemap, first_density(tilemap)).placement(z);
}

void set_tile_layers(Builder& builder, NodeIndex object, const Part& part) {
    constexpr size_t most_layers = 256;
    const Tilemap& tilemap = builder.scene.tilemaps[part.index];
    struct Layer {
        /// A format of 0, then for each cell its two coordinates, its source, its tile's two and its alternative.
        std::vector<uint16_t> data{0};
    };
    // A layer has one height, and draws all its images at one density.
    const std::pair<int, float> first(0, first_density(tilemap));
    std::map<std::pair<int, float>, Layer> layers{{first, {}}};
    std::map<float, TileSetMaker> makers;
    makers.try_emplace(first.second, builder, tilemap, first.second);
    for (const Tilemap::Cell& cell : tilemap.cells) {
        const std::pair key(cell.position.z, density_of(tilemap, cell));
        if (std::max(std::abs(cell.position.x), std::abs(cell.position.y)) >= INT16_MAX ||
            (layers.size() == most_layers && !layers.contains(key))) {
            builder.warn(Code::limit_exceeded, part.node,
                         fmt::format("tiles farther out than {} cells, or past {} heights and sizes, were left out",
                                     INT16_MAX, most_layers));
            continue;
        }
        TileSetMaker& maker = makers.try_emplace(key.second, builder, tilemap, key.second).first->second;
        const glm::ivec2 place = maker.grid().coordinates_of(cell.position);
        std::vector<uint16_t>& data = layers[key].data;
        data.insert(data.end(), {static_cast<uint16_t>(place.x), static_cast<uint16_t>(place.y), cell.sprite, 0, 0,
                                 maker.alternative_of(cell)});
    }
    std::map<float, ResourcePtr> tile_sets;
    for (auto& [density, maker] : makers) tile_sets[density] = maker.finish(builder.scene.nodes[object].layer);
    for (const auto& [key, layer] : layers) {
        const auto [z, density] = key;
        const TileGrid& grid = makers.at(density).grid();
        const Frame frame{object, builder.context.settings.mirror(grid.placement(z))};
        const std::string name =
            density == first.second ? fmt::format("Height {}", z) : fmt::format("Height {} at {} px", z, density);
        const TreeIndex node =
            key == first ? part.tree_node
                         : builder.add(part.tree_node, {part.object, Role::extra, "TileMapLayer", name}, frame);
        Properties& properties = builder.properties(node);
        if (key == first)
            set_filter(
                properties.set("modulate", Variant::color(tilemap.color, tilemap.color.a), Variant::color(Vec3(1))),
                tilemap.cells.empty() ? nullptr : tilemap.sprites[tilemap.cells.front().sprite]);
        // A raised tile is sorted by the ground that it stands on, and after what lies there.
        const float rise = (grid.center_of({0, 0, z}) - grid.center_of({0, 0, 0})).y / grid.metres_per_pixel.y;
        properties.set("y_sort_enabled", !grid.is_rectangular(), false)
            .set("y_sort_origin", std::lround(rise), 0)
            .set("tile_map_data",
                 Variant::bytes({reinterpret_cast<const uint8_t*>(layer.data.data()), 2 * layer.data.size()}))
            .set("tile_set", tile_sets[density]);
    }
    if (tilemap.collides)
        builder.inform(Code::approximated, part.node,
                       "a solid tile collides with its whole cell, not with its sprite's outline");
}

} // namespace unprefab::godot
