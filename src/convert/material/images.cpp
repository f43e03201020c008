#include "convert/material/images.hpp"

#include "base/hash.hpp"
#include "base/once.hpp"
#include "base/text.hpp"
#include "codecs/image_file.hpp"
#include "codecs/image_operations.hpp"
#include "codecs/png_encoder.hpp"
#include "convert/earlier_images.hpp"

#include <bit>

namespace unprefab {
namespace {

struct ImageCache {
    OnceMap<ObjectKey, std::optional<SourceTexture>> sources;
    /// By key, whether it is copied, and whether it is rebuilt as a normal map.
    OnceMap<std::tuple<ObjectKey, bool, bool>, MadeImage> whole;
    /// By the hashes of the channels and of the area, and by the name's start and end.
    OnceMap<std::tuple<std::array<uint64_t, 5>, std::string, std::string_view>, MadeImage> baked;
    OnceMap<ObjectKey, std::optional<Image>> small;
    // These only make sure that a texture is counted and reported once.
    OnceMap<std::pair<ObjectKey, bool>, bool> counted;
    OnceMap<std::string, bool> missing;
};

void note_outcome(Context& context, const ObjectKey& key, std::string_view name, const Error* error) {
    context.cache<ImageCache>().counted.get({key, error == nullptr}, [&] {
        // Otherwise the traces of all textures would be alike, and a later run would count them as one.
        trace::note_asset(key.asset->source, key.id);
        if (error) context.report.add(Level::warning, *error, {key.asset->source, name});
        context.report.count("textures", error == nullptr);
        return true;
    });
}

/// Runs `work`, which reads the texture's pixels, and tells whether it could.
template <class Work>
bool try_reading(Context& context, const SourceTexture& source, Work&& work) {
    try {
        work();
    } catch (const Error& error) {
        note_outcome(context, source.key, source.texture.name, &error);
        return false;
    }
    note_outcome(context, source.key, source.texture.name, nullptr);
    return true;
}

/// Finds and keeps one image among those of earlier runs.
class ImageKey {
public:
    ImageKey() = default;
    /// `recipe` is a hash of how the image is made from `sources`.
    ImageKey(Context& context, Stamp recipe, std::span<const SourceTexture* const> sources) {
        if (!context.earlier_images) return;
        // Pixels may lie in another file than their asset. If they cannot be read, making the image says why.
        const bool is_readable = Report().attempt(Level::info, {}, [&] {
            for (const SourceTexture* source : sources)
                recipe.add(context.earlier_images->stamp_of_asset(source->key.asset->source))
                    .add(source->key.id)
                    .add(source->texture.read_bytes().text());
        });
        if (is_readable) images_ = context.earlier_images;
        key_ = recipe.value;
    }

    std::optional<EncodedImage> find() const { return images_ ? images_->find(key_) : std::nullopt; }

    MadeImage attach(Context& context, std::string_view name, const EncodedImage& file,
                     AttachmentOrigin origin = {}) const {
        const auto image = context.attach_image(name, file.extension, file.content, origin);
        if (images_) images_->note(key_, image->path, file.content);
        return {image};
    }

private:
    EarlierImages* images_ = nullptr;
    uint64_t key_ = 0;
};

TextureRequest request_of(const Context& context, bool as_normal_map = false) {
    return {.as_normal_map = as_normal_map, .max_size = context.settings.max_texture_size};
}

bool spreads_color(const Texture& texture) {
    return texture.has_alpha && texture.import.alpha_is_transparency;
}

/// `may_copy` says that the texture's own file would do, but for the colour of its clear texels.
EncodedImage image_file_of(Context& context, const Texture& texture, const TextureRequest& request, bool may_copy) {
    if (!may_copy || spreads_color(texture)) {
        Image image = decode_pixels(texture, request, context.pool);
        const bool has_changed = spreads_color(texture) && spread_color(image);
        if (has_changed || !may_copy) return {encode_png(image, context.pool), ".png"};
    }
    return {without_exif(texture.read_bytes()), std::string(texture.web_extension)};
}

/// As a grey occlusion map does, whose red is as good as its green.
bool holds_same_values(const ImageRecipe& recipe, const Image& baked, const Image& original) {
    for (size_t channel = 0; channel < 4; ++channel) {
        if (!recipe.channels[channel]) continue;
        for (size_t i = channel, end = 4 * baked.pixel_count(); i < end; i += 4)
            if (baked.channels[i] != original.channels[i]) return false;
    }
    return true;
}

uint64_t hash_of_area(const BakeArea& area) {
    Stamp stamp;
    for (const float number : {area.low.x, area.low.y, area.size.x, area.size.y})
        stamp.add(std::bit_cast<uint32_t>(number));
    return stamp.add(area.uv_set).add(area.width).add(area.height).add(area.mesh ? area.mesh->hash() : 0).value;
}

MadeImage make_baked(Context& context, const ImageRecipe& recipe, const std::string& name, const ImageKey& key) {
    const std::vector<const SourceTexture*> sources = recipe.sources();
    if (const std::optional<EncodedImage> earlier = key.find()) {
        for (const SourceTexture* source : sources) note_outcome(context, source->key, source->texture.name, nullptr);
        return key.attach(context, name, *earlier);
    }
    SourcePixels pixels;
    int width = 0;
    int height = 0;
    for (const SourceTexture* source : sources) {
        Image& image = pixels[source];
        const auto decode = [&] { image = decode_pixels(source->texture, request_of(context), context.pool); };
        if (!try_reading(context, *source, decode)) return {nullptr, source};
        if (spreads_color(source->texture)) spread_color(image);
        width = std::max(width, image.width);
        height = std::max(height, image.height);
    }
    for (auto& [source, image] : pixels)
        if (!recipe.area && (image.width != width || image.height != height))
            image = resized(image, width, height, recipe.is_color);

    const Image baked = bake(recipe, pixels, context.pool);
    const bool may_copy = sources.size() == 1 && !recipe.is_color && !recipe.area &&
                          can_be_copied(sources[0]->texture, request_of(context), !recipe.channels[3]);
    if (may_copy && holds_same_values(recipe, baked, pixels[sources[0]]))
        return whole_image(context, *sources[0], recipe.channels[3] ? ImageRole::color_and_alpha : ImageRole::color);
    pixels.clear();
    return key.attach(context, name, {encode_png(baked, context.pool), ".png"});
}

Wrap wrap_of(TextureWrap wrap) {
    if (wrap == TextureWrap::repeat) return Wrap::repeat;
    return wrap == TextureWrap::clamp ? Wrap::clamp : Wrap::mirror;
}

} // namespace

const SourceTexture* source_texture(Context& context, ObjectKey key) {
    const auto& source = context.cache<ImageCache>().sources.get(key, [&]() -> std::optional<SourceTexture> {
        try {
            return SourceTexture{key, load_texture(context.library, key)};
        } catch (const Error& error) {
            note_outcome(context, key, {}, &error);
            return std::nullopt;
        }
    });
    return source ? &*source : nullptr;
}

void count_missing_texture(Context& context, const std::string& identity) {
    context.cache<ImageCache>().missing.get(identity, [&] {
        trace::note_search(identity);
        context.report.count("textures", false);
        return true;
    });
}

MadeImage whole_image(Context& context, const SourceTexture& source, ImageRole role) {
    const Texture& texture = source.texture;
    const TextureRequest request = request_of(context, role == ImageRole::normals || texture.is_normal_map);
    const bool is_copied = can_be_copied(texture, request, role != ImageRole::color_and_alpha);
    return context.cache<ImageCache>().whole.get({source.key, is_copied, request.as_normal_map}, [&]() -> MadeImage {
        const bool is_decoded = !is_copied || spreads_color(texture);
        const ImageKey key =
            is_decoded ? ImageKey(context, Stamp().add(is_copied).add(request.as_normal_map), std::array{&source})
                       : ImageKey();
        EncodedImage file;
        const auto read = [&] {
            std::optional<EncodedImage> earlier = key.find();
            file = earlier ? std::move(*earlier) : image_file_of(context, texture, request, is_copied);
        };
        if (!try_reading(context, source, read)) return {nullptr, &source};
        const char* variant = request.as_normal_map != texture.is_normal_map        ? "normals"
                              : !is_copied && can_be_copied(texture, request, true) ? "alpha"
                                                                                    : "";
        return key.attach(context, texture.name, file, {source.key, variant});
    });
}

MadeImage baked_image(Context& context, const ImageRecipe& recipe, std::string_view shader) {
    std::array<uint64_t, 5> hashes{};
    for (size_t i = 0; i < recipe.channels.size(); ++i)
        if (const std::optional<Term>& term = recipe.channels[i])
            hashes[i] =
                Stamp().add(term->hash()).add(recipe.area && term->function ? term->function->placed_hash : 0).value;
    if (recipe.area) hashes.back() = hash_of_area(*recipe.area);
    const std::vector<const SourceTexture*> sources = recipe.sources();
    const std::string name = sources.empty() ? std::string(file_name_of(shader)) : sources.front()->texture.name;
    return context.cache<ImageCache>().baked.get({hashes, name, recipe.suffix}, [&] {
        Stamp stamp = Stamp().add(recipe.is_color).add(name).add(recipe.suffix);
        for (const uint64_t hash : hashes) stamp.add(hash);
        return make_baked(context, recipe, name + std::string(recipe.suffix), ImageKey(context, stamp, sources));
    });
}

const Image* small_pixels(Context& context, const SourceTexture& source) {
    const std::optional<Image>& pixels = context.cache<ImageCache>().small.get(source.key, [&] {
        constexpr int longest_side = 256;
        std::optional<Image> image;
        try_reading(context, source,
                    [&] { image = decode_pixels(source.texture, {.max_size = longest_side}, context.pool); });
        return image;
    });
    return pixels ? &*pixels : nullptr;
}

TextureUse texture_use(std::shared_ptr<const Attachment> image, const Sample& sample) {
    const auto& [scale, offset, uv_set] = sample.placement;
    const Vec2 flipped_offset(offset.x, 1 - scale.y - offset.y);
    TextureUse use{.image = std::move(image), .uv_set = uv_set};
    if (sample.source) {
        const Texture& texture = sample.source->texture;
        use.wrap_u = wrap_of(texture.wrap_u);
        use.wrap_v = wrap_of(texture.wrap_v);
        use.filter = static_cast<Filter>(texture.filter);
        use.has_mipmaps = texture.has_mipmaps;
    }
    if (is_finite(Vec4(scale, flipped_offset))) {
        use.scale = scale;
        use.offset = flipped_offset;
    }
    return use;
}

} // namespace unprefab
