#include "convert/side_files.hpp"

#include "assets/audio.hpp"
#include "assets/texture.hpp"
#include "base/once.hpp"
#include "codecs/audio/vorbis_setups.hpp"
#include "codecs/png_encoder.hpp"
#include "convert/material/images.hpp"
#include "convert/unused_settings.hpp"

namespace unprefab {
namespace {

struct SideTextures : OnceMap<std::pair<ObjectKey, bool>, AttachmentPtr> {};

struct Sounds : OnceMap<ObjectKey, AttachmentPtr> {};

AttachmentPtr write_texture(Context& context, ObjectKey key, bool as_normal_map) {
    // One path can hold one file, so it is the one that materials use.
    if (const SourceTexture* source = context.settings.files_follow_sources ? source_texture(context, key) : nullptr)
        if (AttachmentPtr image =
                whole_image(context, *source, as_normal_map ? ImageRole::normals : ImageRole::color_and_alpha).image)
            return image;
    const Texture texture = load_texture(context.library, key);
    const TextureRequest request{.as_normal_map = as_normal_map, .max_size = context.settings.max_texture_size};
    if (can_be_copied(texture, request))
        return context.attach("textures", texture.name, texture.web_extension, texture.read_bytes());
    const Bytes file = encode_png(decode_pixels(texture, request, context.pool), context.pool);
    return context.attach("textures", texture.name, ".png", file);
}

} // namespace

AttachmentPtr attach_texture(Context& context, ObjectKey key, bool as_normal_map) {
    return context.cache<SideTextures>().get({key, as_normal_map}, [&] {
        return in_file(key.asset->source, [&] { return write_texture(context, key, as_normal_map); });
    });
}

AttachmentPtr attach_sound(Context& context, ObjectKey key) {
    return context.cache<Sounds>().get(key, [&] {
        const MediaFile file = in_file(
            key.asset->source, [&] { return load_audio(context.library, key, &context.cache<VorbisSetups>()); });
        report_unused_import_settings(context, key.asset);
        return context.attach("audio", file.name, file.extension, file.data, {key});
    });
}

} // namespace unprefab
