#include "assets/sprite/sheet.hpp"

#include "assets/library.hpp"
#include "assets/texture.hpp"
#include "base/text.hpp"
#include "formats/value_math.hpp"

#include <algorithm>

namespace unprefab {
namespace {

enum class SpriteMode : int64_t { none, single, multiple, polygon };

/// The TextureImporterTypes that can have sprites: not yet chosen, the "Advanced" of Unity 5, and Sprite.
constexpr std::array<int64_t, 3> sprite_texture_types{-1, 5, 8};
constexpr int64_t first_sprite_id = 21'300'000;
constexpr int64_t full_rect_mesh = 0;

SpriteMode mode_of(Value importer) {
    if (std::ranges::count(sprite_texture_types, importer["textureType"].integer()) == 0) return SpriteMode::none;
    return static_cast<SpriteMode>(importer["spriteMode"].integer());
}

/// By name, from the three tables that Unity has used.
std::map<std::string_view, int64_t> recorded_ids(Value importer) {
    std::map<std::string_view, int64_t> ids;
    for (const Value& entry : importer["spriteSheet"]["nameFileIdTable"].children())
        ids.try_emplace(entry.key(), entry.integer());
    for (const Value entry : importer["internalIDToNameTable"])
        ids.try_emplace(entry["second"].text(), entry["first"].at(0).integer());
    for (const auto& [id, name] : importer["fileIDToRecycleName"].entries()) ids.try_emplace(name.text(), id.integer());
    return ids;
}

std::vector<int64_t> sheet_ids(Value importer) {
    const Value sprites = importer["spriteSheet"]["sprites"];
    std::optional<std::map<std::string_view, int64_t>> recorded;
    std::vector<int64_t> ids;
    for (const Value sprite : sprites) {
        int64_t id = sprite["internalID"].integer();
        if (id == 0) {
            if (!recorded) recorded = recorded_ids(importer);
            id = (*recorded)[sprite["name"].text()];
        }
        ids.push_back(id != 0 ? id : first_sprite_id + 2 * std::ssize(ids));
    }
    return ids;
}

Vec2 pivot_of(int64_t alignment, Value custom) {
    // Unity's SpriteAlignment: the centre, then the rows from the top. The next number means a custom pivot.
    const Vec2 pivots[] = {{.5, .5}, {0, 1}, {.5, 1}, {1, 1}, {0, .5}, {1, .5}, {0, 0}, {.5, 0}, {1, 0}};
    return alignment >= 0 && alignment < std::ssize(pivots) ? pivots[alignment] : vec2_of(custom, pivots[0]);
}

/// An outline is measured from the sprite's centre.
void read_outline(Value outline, Sprite& sprite) {
    for (const Value path : outline) {
        std::vector<Vec2>& polygon = sprite.shape.emplace_back();
        for (const Value point : path) polygon.push_back(vec2_of(point) + sprite.rect.size / 2.0F);
    }
}

} // namespace

PixelRect pixel_rect_of(Value rect) {
    return {vec2_of(rect), {rect["width"].real(), rect["height"].real()}};
}

std::vector<SheetEntry> list_sprites(const Library& library, const Asset& image) {
    const Value importer = library.importer(image);
    const SpriteMode mode = mode_of(importer);
    if (mode == SpriteMode::none) return {};
    if (mode != SpriteMode::multiple) return {{first_sprite_id, std::string(stem_of(image.source))}};
    std::vector<SheetEntry> entries;
    for (const int64_t id : sheet_ids(importer))
        entries.push_back({id, std::string(importer["spriteSheet"]["sprites"].at(entries.size())["name"].text())});
    return entries;
}

Sprite load_sheet_sprite(const Library& library, ObjectKey key) {
    const Value importer = library.importer(*key.asset);
    const SpriteMode mode = mode_of(importer);
    Sprite sprite{.texture = {key.asset, 0}};
    sprite.pixels_per_unit = importer["spritePixelsToUnits"].real(sprite.pixels_per_unit);
    Value outlined = importer["spriteSheet"];
    if (mode == SpriteMode::multiple) {
        const std::vector<int64_t> ids = sheet_ids(importer);
        const Value entry = outlined["sprites"].at(std::ranges::find(ids, key.id) - ids.begin());
        if (!entry) fail(Code::unresolved_object, "its sprite sheet has no sprite with the fileID {}", key.id);
        sprite.name = entry["name"].text();
        sprite.rect = pixel_rect_of(entry["rect"]);
        sprite.pivot = pivot_of(entry["alignment"].integer(), entry["pivot"]);
        sprite.border = vec4_of(entry["border"]);
        outlined = entry;
    } else {
        if (mode == SpriteMode::none) fail(Code::unresolved_object, "the image is not imported as a sprite");
        const Texture texture = load_texture(library, sprite.texture);
        sprite.name = texture.name;
        sprite.rect.size = Vec2(texture.stored_width, texture.stored_height);
        sprite.pivot = pivot_of(importer["alignment"].integer(), importer["spritePivot"]);
        sprite.border = vec4_of(importer["spriteBorder"]);
    }
    sprite.texture_rect = sprite.rect;
    if (mode == SpriteMode::polygon || importer["spriteMeshType"].integer(1) != full_rect_mesh)
        read_outline(outlined["outline"], sprite);
    return sprite;
}

} // namespace unprefab
