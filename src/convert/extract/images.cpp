#include "convert/extract/images.hpp"

#include "assets/texture.hpp"
#include "codecs/exr_encoder.hpp"
#include "codecs/png_encoder.hpp"
#include "convert/context.hpp"

namespace unprefab {
namespace {

constexpr std::array<std::string_view, 6> face_names{"px", "nx", "py", "ny", "pz", "nz"};

std::string ending_of_layer(TextureShape shape, size_t layer) {
    const std::string_view face = face_names[layer % face_names.size()];
    switch (shape) {
    case TextureShape::flat: break;
    case TextureShape::cube: return fmt::format(".layers/{}", face);
    case TextureShape::cube_array: return fmt::format(".layers/{}-{}", layer / face_names.size(), face);
    case TextureShape::array:
    case TextureShape::volume: return fmt::format(".layers/{}", layer);
    }
    return {};
}

Sprite sprite_at(Context& context, ObjectKey key) {
    return load_sprite(context.library, key, context.cache<SpriteAtlases>());
}

} // namespace

void write_texture(ExtractTask& task, const ExtractItem& item) {
    TaskPool& pool = task.context.pool;
    Texture texture = load_texture(task.context.library, item.key);
    // Once for all layers.
    texture.read_bytes = [bytes = texture.read_bytes()] { return bytes; };
    for (int layer = 0; layer < texture.layers; ++layer) {
        const TextureRequest request{.layer = layer, .raw = task.raw};
        const std::string ending = ending_of_layer(texture.shape, layer);
        if (texture.is_hdr)
            task.write(item, ending + ".exr", encode_exr(decode_pixels_float(texture, request, pool)));
        else if (texture.web_extension == ".png" && can_be_copied(texture, request))
            task.write(item, ending + ".png", texture.read_bytes());
        else
            task.write(item, ending + ".png", encode_png(decode_pixels(texture, request, pool), pool));
    }
}

ObjectKey texture_of_sprite(Context& context, ObjectKey sprite) {
    return sprite_at(context, sprite).texture;
}

void write_sprite(ExtractTask& task, const ExtractItem& item) {
    Context& context = task.context;
    const Sprite sprite = sprite_at(context, item.key);
    const Image& texture =
        task.sprite_texture.get([&] { return decode_sprite_texture(context.library, sprite, context.pool); });
    task.write(item, ".png", encode_png(cut_sprite(sprite, texture), context.pool));
}

void write_sprite_data(ExtractTask& task, const ExtractItem& item) {
    const Sprite sprite = sprite_at(task.context, item.key);
    const Vec4 border = sprite.border * sprite.texture_scale;
    JsonWriter json;
    json.begin_object().member("name", item.name).member("file", task.stem_of("sprite", item.key) + ".png");
    json.member("size", glm::round(sprite.rect.size * sprite.texture_scale));
    json.member("pixels_per_unit", sprite.pixels_per_unit * sprite.texture_scale).member("pivot", sprite.pivot);
    json.key("border").begin_object().member("left", border.x).member("bottom", border.y);
    json.member("right", border.z).member("top", border.w).end_object().end_object();
    task.write(item, json);
}

} // namespace unprefab
