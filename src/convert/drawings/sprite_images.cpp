#include "convert/drawings/sprite_images.hpp"

#include "assets/library.hpp"
#include "assets/sprite.hpp"
#include "assets/texture.hpp"
#include "base/once.hpp"
#include "base/text.hpp"
#include "codecs/image_operations.hpp"
#include "codecs/png_encoder.hpp"
#include "convert/drawings/stock_sprites.hpp"
#include "convert/material/images.hpp"
#include "storage/portable_path.hpp"

namespace unprefab {
namespace {

struct SpriteImages {
    SpriteAtlases atlases;
    OnceMap<ObjectKey, Sprite> sprites;
    OnceMap<ObjectKey, SpritePtr> images;
    OnceMap<ObjectKey, SpritePtr> textures;
    OnceMap<const StockSprite*, SpritePtr> stock;
};

const Sprite& loaded_sprite(Context& context, ObjectKey key) {
    auto& cache = context.cache<SpriteImages>();
    return cache.sprites.get(key, [&] { return load_sprite(context.library, key, cache.atlases); });
}

Filter filter_of(const Texture& texture) {
    return texture.filter == TextureFilter::point ? Filter::point : Filter::bilinear;
}

/// Unity's polygon sprites are a few white pixels inside an outline, which needs more pixels to keep its shape.
Image cut_with_fine_outline(Sprite sprite, const Image& texture) {
    constexpr int coarse_side = 8;
    constexpr int fineness = 64;
    if (sprite.shape.empty() || std::max(texture.width, texture.height) > coarse_side)
        return cut_sprite(sprite, texture);
    sprite.texture_scale *= fineness;
    sprite.texture_rect = {sprite.texture_rect.corner * float{fineness}, sprite.texture_rect.size * float{fineness}};
    Image fine(texture.width * fineness, texture.height * fineness);
    for (int y = 0; y < fine.height; ++y)
        for (int x = 0; x < fine.width; ++x) std::copy_n(texture.at(x / fineness, y / fineness), 4, fine.at(x, y));
    return cut_sprite(sprite, fine);
}

SpritePtr with_image(Context& context, SpriteImage sprite, Image pixels, Filter filter, AttachmentOrigin origin = {}) {
    sprite.resolution = {pixels.width, pixels.height};
    sprite.has_hard_edges = true;
    for (size_t i = 0; i < pixels.pixel_count(); ++i)
        sprite.has_hard_edges &= pixels.channels[4 * i + 3] % UINT8_MAX == 0;
    if (filter != Filter::point) spread_color(pixels);
    sprite.map = {context.attach_image(sprite.name, ".png", encode_png(pixels, context.pool), origin), Wrap::clamp,
                  Wrap::clamp, filter};
    return std::make_shared<const SpriteImage>(std::move(sprite));
}

} // namespace

Image SpriteCutter::cut(ObjectKey key) {
    constexpr size_t most_kept = 4;
    const Sprite& sprite = loaded_sprite(context_, key);
    if (!textures_.contains(sprite.texture)) {
        if (textures_.size() == most_kept) textures_.erase(textures_.begin());
        textures_.emplace(sprite.texture, decode_sprite_texture(context_.library, sprite, context_.pool));
    }
    Image image = cut_with_fine_outline(sprite, textures_.at(sprite.texture));
    const auto [width, height] = size_within(image.width, image.height, context_.settings.max_texture_size);
    return width == image.width && height == image.height ? std::move(image) : resized(image, width, height, true);
}

SpritePtr SpriteCutter::sprite_of(ObjectKey key) {
    const SpritePtr& image = context_.cache<SpriteImages>().images.get(key, [&] {
        const Sprite& sprite = loaded_sprite(context_, key);
        const Vec2 size = glm::max(sprite.rect.size, 1.0F);
        const Vec4 border = is_finite(sprite.border) ? glm::clamp(sprite.border, Vec4(0), Vec4(size, size)) : Vec4(0);
        // In a sheet, the sprite's name tells it from the others.
        const std::string variant =
            sprite.name == stem_of(key.asset->source) || key.asset->is_built ? "sprite" : portable_name(sprite.name);
        return with_image(context_,
                          {.name = sprite.name,
                           .size = size,
                           .pivot = sprite.pivot,
                           .pixels_per_unit = std::abs(sprite.pixels_per_unit),
                           .border = border},
                          in_file(key.asset->source, [&] { return cut(key); }),
                          filter_of(load_texture(context_.library, sprite.texture)), {key, variant});
    });
    sources_.try_emplace(image, [this, key] { return cut(key); });
    return image;
}

SpritePtr SpriteCutter::sprite_at(const Component& from, Value reference) {
    const Guid guid = builder_.hierarchy.guid_at(from, reference);
    const StockSprite* stock = find_stock_sprite(guid.text(), Reference::of(reference).id);
    const Asset* held = stock ? context_.library.find(guid) : nullptr;
    if (!stock || (held && held->data)) {
        const std::optional<ObjectKey> key = builder_.hierarchy.asset_at(from, reference);
        return key ? sprite_of(*key) : nullptr;
    }
    builder_.inform(Code::approximated, from.owner,
                    fmt::format("a look-alike stands in for Unity's own sprite {}", stock->description.name));
    const SpritePtr& image = context_.cache<SpriteImages>().stock.get(
        stock, [&] { return with_image(context_, stock->description, stock->draw(), Filter::bilinear); });
    sources_.try_emplace(image, [stock] { return stock->draw(); });
    return image;
}

SpritePtr SpriteCutter::texture_at(const Component& from, Value reference) {
    const std::optional<ObjectKey> key = builder_.hierarchy.asset_at(from, reference);
    if (!key) return nullptr;
    return context_.cache<SpriteImages>().textures.get(*key, [&] {
        const Texture texture = load_texture(context_.library, *key);
        const auto [width, height] = size_within(texture.width, texture.height, context_.settings.max_texture_size);
        const Wrap wrap = texture.wrap_u == TextureWrap::repeat ? Wrap::repeat : Wrap::clamp;
        const SourceTexture* source = source_texture(context_, *key);
        const TextureUse map{source ? whole_image(context_, *source, ImageRole::color_and_alpha).image : nullptr, wrap,
                             wrap, filter_of(texture)};
        if (!map) fail(Code::not_drawn, "the texture of an image could not be read");
        return std::make_shared<const SpriteImage>(
            SpriteImage{texture.name, map, {width, height}, {texture.width, texture.height}});
    });
}

Image SpriteCutter::pixels_of(const SpritePtr& sprite) {
    return sources_.at(sprite)();
}

} // namespace unprefab
