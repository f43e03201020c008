#include "convert/sprites.hpp"

#include "assets/sprite.hpp"
#include "assets/texture.hpp"
#include "codecs/image_operations.hpp"
#include "codecs/png_encoder.hpp"
#include "convert/mesh/mesh.hpp"
#include "convert/mesh/renderers.hpp"
#include "formats/value_math.hpp"
#include "scene/material.hpp"

#include "base/glob.hpp"
#include <algorithm>
#include <bit>

namespace unprefab {
namespace {

struct SpriteCache {
    SpriteAtlases atlases;
    OnceMap<ObjectKey, Sprite> sprites;
    OnceMap<ObjectKey, TextureUse> images;
    OnceMap<ObjectKey, bool> is_pixel_art; ///< by texture
    OnceMap<ObjectKey, bool> is_own_material;
};

struct SpriteUse {
    const Component* renderer = nullptr;
    ObjectKey key;
    const Sprite* sprite = nullptr;
};

/// In Unity's space: it faces -Z, with the pivot at the origin.
Geometry quad_of(Vec2 size, Vec2 pivot, Vec2 flip) {
    Geometry quad{.submeshes = {{.indices = {0, 1, 2, 2, 1, 3}}}};
    for (const Vec2 corner : {Vec2(0, 0), Vec2(0, 1), Vec2(1, 0), Vec2(1, 1)}) {
        quad.positions.emplace_back((corner - pivot) * size * flip, 0);
        quad.normals.emplace_back(0, 0, -1);
        quad.uvs[0].push_back(corner);
    }
    if (flip.x * flip.y < 0) reverse_winding(quad);
    return quad;
}

class SpriteConverter {
public:
    explicit SpriteConverter(SceneBuilder& builder)
        : builder_(builder), context_(builder.context), cache_(context_.cache<SpriteCache>()) {}

    std::optional<SpriteUse> use_of(const Component& renderer) {
        const std::optional<ObjectKey> key = builder_.hierarchy.asset_at(renderer, renderer.fields["m_Sprite"]);
        if (!key) {
            builder_.inform(Code::not_drawn, renderer.owner, "a sprite renderer has no sprite");
            return std::nullopt;
        }
        const auto load = [&] { return load_sprite(context_.library, *key, cache_.atlases); };
        return SpriteUse{&renderer, *key, &cache_.sprites.get(*key, [&] { return in_file(key->asset->source, load); })};
    }

    void hang(const SpriteUse& use) {
        const uint32_t mesh = mesh_of(use);
        Node& node = builder_.scene.nodes[node_for(builder_, *use.renderer)];
        node.mesh = mesh;
        node.sorting_order = static_cast<int32_t>(use.renderer->fields["m_SortingOrder"].integer());
        if (has_own_material(*use.renderer))
            builder_.warn(Code::approximated, use.renderer->owner, "a sprite is drawn plain, without its own material");
    }

private:
    /// A sprite, and the bits of its size, flips and tint.
    using Look = std::pair<ObjectKey, std::array<uint32_t, 8>>;

    /// The pipelines' default materials lie in their packages, so one that is missing counts as a default.
    bool has_own_material(const Component& renderer) {
        bool is_own = false;
        Report().attempt(Level::info, {}, [&] {
            const std::optional<ObjectKey> key =
                builder_.hierarchy.asset_at(renderer, renderer.fields["m_Materials"].at(0));
            is_own = key && key->asset->built_in == BuiltIn::no && cache_.is_own_material.get(*key, [&] {
                return !matches_glob("Sprite*-Default", context_.library.read(*key).name());
            });
        });
        return is_own;
    }

    const TextureUse& image_of(const SpriteUse& use) {
        return cache_.images.get(use.key, [&] {
            const Sprite& sprite = *use.sprite;
            if (decoded_ != sprite.texture) pixels_ = decode_sprite_texture(context_.library, sprite, context_.pool);
            decoded_ = sprite.texture;
            Image image = cut_sprite(sprite, pixels_);
            const auto [width, height] = size_within(image.width, image.height, context_.settings.max_texture_size);
            if (width != image.width || height != image.height) image = resized(image, width, height, true);
            const bool is_pixel_art = cache_.is_pixel_art.get(sprite.texture, [&] {
                return load_texture(context_.library, sprite.texture).filter == TextureFilter::point;
            });
            return TextureUse{context_.attach_image(sprite.name, ".png", encode_png(image, context_.pool)), Wrap::clamp,
                              Wrap::clamp, is_pixel_art ? Filter::point : Filter::bilinear};
        });
    }

    uint32_t mesh_of(const SpriteUse& use) {
        const Value fields = use.renderer->fields;
        const Sprite& sprite = *use.sprite;
        const Vec2 own_size = sprite.rect.size / sprite.pixels_per_unit;
        const Vec2 size = fields["m_DrawMode"].integer() == 0 ? own_size : vec2_of(fields["m_Size"], own_size);
        if (size != own_size)
            builder_.warn(Code::approximated, use.renderer->owner, "a sliced or tiled sprite is stretched to its size");
        const Vec2 flip(fields["m_FlipX"].flag() ? -1 : 1, fields["m_FlipY"].flag() ? -1 : 1);
        const Vec4 saved = color_of(fields["m_Color"]);
        const Vec4 tint = is_finite(saved) ? glm::clamp(saved, 0.0F, 1.0F) : Vec4(1);

        const Look look{use.key, std::bit_cast<Look::second_type>(std::array{Vec4(size, flip), tint})};
        if (const auto known = meshes_.find(look); known != meshes_.end()) return known->second;
        const Material material{.name = sprite.name,
                                .base_color = Vec4(srgb_to_linear(Vec3(tint)), tint.a),
                                .base_color_map = image_of(use),
                                .alpha_mode = AlphaMode::blend,
                                .is_double_sided = true,
                                .is_unlit = true};
        const ConvertedMesh quad = convert_mesh(context_, {.geometry = quad_of(size, sprite.pivot, flip)},
                                                {builder_.root.source, sprite.name}, context_.report);
        builder_.scene.meshes.push_back(
            {sprite.name, geometry_of(quad), {{0, std::make_shared<const Material>(material)}}});
        return meshes_[look] = builder_.scene.meshes.size() - 1;
    }

    SceneBuilder& builder_;
    Context& context_;
    SpriteCache& cache_;
    std::optional<ObjectKey> decoded_;
    Image pixels_;
    std::map<Look, uint32_t> meshes_;
};

} // namespace

void convert_sprites(SceneBuilder& builder) {
    SpriteConverter converter(builder);
    std::vector<SpriteUse> uses;
    size_t seen = 0;
    for (const GameObject& object : builder.hierarchy.objects()) {
        const Component* renderer = object.find(ClassId::sprite_renderer);
        if (!renderer) continue;
        ++seen;
        if (!builder.is_converted(renderer->owner) || !renderer->fields || !builder.is_wanted(*renderer)) continue;
        builder.attempt(renderer->owner, [&] {
            if (const auto use = converter.use_of(*renderer)) uses.push_back(*use);
        });
    }
    // So that an atlas is decoded once.
    std::ranges::stable_sort(uses, {}, [](const SpriteUse& use) { return use.sprite->texture; });
    size_t drawn = 0;
    for (const SpriteUse& use : uses) drawn += builder.attempt(use.renderer->owner, [&] { converter.hang(use); });
    builder.context.report.count("renderers", true, drawn);
    builder.context.report.count("renderers", false, seen - drawn);
}

} // namespace unprefab
