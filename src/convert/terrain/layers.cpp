#include "convert/terrain/layers.hpp"

#include "assets/texture.hpp"
#include "codecs/image_operations.hpp"
#include "codecs/png_encoder.hpp"
#include "convert/material/images.hpp"
#include "convert/safe_numbers.hpp"
#include "convert/side_files.hpp"
#include "convert/terrain/paint.hpp"
#include "formats/value_math.hpp"

#include <algorithm>
#include <bit>

namespace unprefab {
namespace {

constexpr size_t layers_per_map = 4;
constexpr size_t most_layers = 256;
constexpr float missing_grey = 0.3F;

/// Unity's TerrainLayerSmoothnessSource.
enum class SmoothnessSource { constant_times_alpha, alpha, constant };

struct Layer {
    std::optional<ObjectKey> colors;
    Vec3 tint{missing_grey};
    Vec2 tile_size{1};
    Vec2 tile_offset{0};
    float metallic = 0;
    float smoothness = 0;
    SmoothnessSource smoothness_source = SmoothnessSource::constant;
    /// As Unity has it. The members above are what is painted.
    TerrainLayer saved;
};

Vec2 bounded_pair(Value field, float fallback) {
    constexpr float largest = 1e7F;
    return {bounded(field["x"], fallback, -largest, largest), bounded(field["y"], fallback, -largest, largest)};
}

/// From 0 to 1.
float mean_of(const Image& image, int channel) {
    uint64_t sum = 0;
    for (size_t i = 0; i < image.pixel_count(); ++i) sum += image.channels[4 * i + channel];
    return static_cast<float>(sum) / static_cast<float>(UINT8_MAX * image.pixel_count());
}

class LayerConverter {
public:
    LayerConverter(SceneBuilder& builder, ObjectIndex object, const Object& data, Vec2 size)
        : builder_(builder), context_(builder.context), object_(object), data_(data), size_(size) {}

    std::shared_ptr<const Material> convert(Terrain& terrain) {
        const Value database = data_.fields["m_SplatDatabase"];
        const Value entries = database["m_TerrainLayers"].or_else(database["m_Splats"]);
        if (entries.size() == 0) return nullptr;
        if (entries.size() > most_layers)
            fail(Code::limit_exceeded, "the terrain has {} layers, and the limit is {}", entries.size(), most_layers);
        layers_.resize(entries.size());
        context_.pool.for_each(layers_.size(), [&](size_t i) {
            builder_.attempt(object_, [&] { read_layer(entries.at(i), layers_[i]); });
        });
        for (const Layer& layer : layers_) terrain.layers.push_back(layer.saved);
        for (size_t i = 0; i * layers_per_map < layers_.size(); ++i)
            add_weight_map(database["m_AlphaTextures"].at(i), terrain);
        return material();
    }

private:
    void read_layer(Value entry, Layer& layer) const {
        // Before Unity 2018.3 the layers stood in the TerrainData itself.
        if (entry["tileSize"]) return read_fields(*data_.key.asset, entry, layer);
        const std::optional<ObjectKey> key = context_.library.resolve(*data_.key.asset, entry);
        if (!key) fail(Code::approximated, "an empty terrain layer was painted grey");
        const Object asset = context_.library.read(*key);
        layer.saved.name = asset.name();
        read_fields(*key->asset, asset.fields, layer);
    }

    void read_fields(const Asset& from, Value fields, Layer& layer) const {
        constexpr float smallest_tile = 1e-4F;
        constexpr float largest_factor = 100;
        layer.tile_size = bounded_pair(fields["m_TileSize"].or_else(fields["tileSize"]), 1);
        for (int axis = 0; axis < 2; ++axis)
            if (std::abs(layer.tile_size[axis]) < smallest_tile) layer.tile_size[axis] = size_[axis];
        layer.tile_offset = bounded_pair(fields["m_TileOffset"].or_else(fields["tileOffset"]), 0);
        layer.metallic = bounded(fields["m_Metallic"].or_else(fields["specularMetallic"]["w"]), 0, 0, 1);
        layer.smoothness = bounded(fields["m_Smoothness"].or_else(fields["smoothness"]), 0, 0, 1);
        const Value remap = fields["m_DiffuseRemapMax"];
        const Vec3 tint(bounded(remap["x"], 1, 0, 1), bounded(remap["y"], 1, 0, 1), bounded(remap["z"], 1, 0, 1));
        TerrainLayer& saved = layer.saved;
        saved = {true,
                 saved.name,
                 layer.tile_size,
                 layer.tile_offset,
                 tint,
                 layer.metallic,
                 layer.smoothness,
                 bounded(fields["m_NormalScale"], 1, -largest_factor, largest_factor)};

        layer.colors = add_map(from, fields["m_DiffuseTexture"].or_else(fields["texture"]), saved.color_map);
        layer.tint = layer.colors ? tint : tint * missing_grey;
        add_map(from, fields["m_NormalMapTexture"].or_else(fields["normalMap"]), saved.normal_map, true);
        if (Reference::of(fields["m_MaskMapTexture"]).is_null()) {
            layer.smoothness_source = static_cast<SmoothnessSource>(bounded(fields["m_SmoothnessSource"], 1, 0, 2));
        } else if (add_map(from, fields["m_MaskMapTexture"], saved.mask_map)) {
            saved.mask_min = vec4_of(fields["m_MaskMapRemapMin"]);
            saved.mask_max = vec4_of(fields["m_MaskMapRemapMax"], Vec4(1));
        }
    }

    std::optional<ObjectKey> add_map(const Asset& from, Value reference, AttachmentPtr& map,
                                     bool is_normal_map = false) const {
        std::optional<ObjectKey> added;
        builder_.attempt(object_, [&] {
            const std::optional<ObjectKey> key = context_.library.resolve(from, reference);
            if (key) map = attach_texture(context_, *key, is_normal_map);
            added = key;
        });
        return added;
    }

    /// Without its first map, a terrain shows its first layer.
    void add_weight_map(Value reference, Terrain& terrain) {
        Image image(1, 1);
        std::ranges::fill(image.span(), 0);
        image.channels[0] = weights_.empty() ? UINT8_MAX : 0;
        builder_.attempt(object_, [&] {
            const std::optional<ObjectKey> key = context_.library.resolve(*data_.key.asset, reference);
            if (!key) fail(Code::damaged, "the terrain lacks a weight map for its layers");
            image = decode_pixels(load_texture(context_.library, *key), {.raw = true}, context_.pool);
        });
        const std::string name = fmt::format("{}-weights{}", data_.name(), weights_.size());
        terrain.weight_maps.push_back(context_.attach("terrain", name, ".png", encode_png(image, context_.pool)));
        weights_.push_back(std::move(image));
    }

    int baked_side() const {
        constexpr float pixels_per_metre = 16;
        const float wanted = std::clamp(pixels_per_metre * std::max(size_.x, size_.y), 256.0F, 2048.0F);
        const int side = std::max<int>(std::bit_ceil(static_cast<unsigned>(wanted)), weights_.front().width);
        return size_within(side, side, context_.settings.max_texture_size).first;
    }

    /// Also works the colour map's alpha into the layer's smoothness.
    Paint paint_of(size_t index, int side) {
        Layer& layer = layers_[index];
        Paint paint{.tint = layer.tint,
                    .scale = size_ / layer.tile_size,
                    .offset = layer.tile_offset / layer.tile_size,
                    .weights = &weights_[index / layers_per_map],
                    .channel = static_cast<int>(index % layers_per_map)};
        if (!layer.colors) return paint;
        builder_.attempt(object_, [&] {
            const Texture texture = load_texture(context_.library, *layer.colors);
            const Vec2 pixels = glm::clamp(glm::round(static_cast<float>(side) / glm::abs(paint.scale)), Vec2(1),
                                           Vec2(texture.width, texture.height));
            paint.colors = resized(decode_pixels(texture, {}, context_.pool), static_cast<int>(pixels.x),
                                   static_cast<int>(pixels.y), true);
            if (layer.smoothness_source == SmoothnessSource::constant || is_opaque(paint.colors)) return;
            if (layer.smoothness_source == SmoothnessSource::alpha) layer.smoothness = 1;
            layer.smoothness *= mean_of(paint.colors, 3);
        });
        return paint;
    }

    /// One layer needs no baking, and so keeps all its detail.
    void tile(const Layer& layer, const Paint& paint, Material& material) const {
        material.base_color = Vec4(glm::min(paint.tint, 1.0F), 1);
        const SourceTexture* source = layer.colors ? source_texture(context_, *layer.colors) : nullptr;
        if (!source) return;
        material.base_color_map = texture_use(whole_image(context_, *source, ImageRole::color).image,
                                              {source, 0, true, {paint.scale, paint.offset}});
    }

    std::shared_ptr<const Material> material() {
        const int side = baked_side();
        std::vector<Paint> paints(layers_.size());
        context_.pool.for_each(paints.size(), [&](size_t i) { paints[i] = paint_of(i, side); });
        Material material{.name = std::string(data_.name())};
        for (size_t i = 0; i < paints.size(); ++i) {
            const float share = mean_of(*paints[i].weights, paints[i].channel);
            material.metallic = std::min(material.metallic + share * layers_[i].metallic, 1.0F);
            material.roughness = std::max(material.roughness - share * layers_[i].smoothness, 0.0F);
        }
        if (paints.size() <= context_.settings.most_blended_layers) {
            tile(layers_[0], paints[0], material);
        } else {
            const Bytes file = encode_png(paint_layers(paints, side, context_.pool), context_.pool);
            material.base_color_map = {context_.attach_image(material.name, ".png", file), Wrap::clamp, Wrap::clamp,
                                       Filter::trilinear};
            builder_.inform(Code::approximated, object_,
                            fmt::format("the terrain's layers were baked to one colour map of {} pixels a side", side));
        }
        return std::make_shared<const Material>(std::move(material));
    }

    SceneBuilder& builder_;
    Context& context_;
    ObjectIndex object_;
    const Object& data_;
    Vec2 size_;
    std::vector<Layer> layers_;
    std::vector<Image> weights_;
};

} // namespace

std::shared_ptr<const Material> convert_layers(SceneBuilder& builder, ObjectIndex object, const Object& terrain_data,
                                               Vec2 size, Terrain& terrain) {
    return LayerConverter(builder, object, terrain_data, size).convert(terrain);
}

} // namespace unprefab
