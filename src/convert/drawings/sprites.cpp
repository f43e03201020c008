#include "convert/drawings/sprites.hpp"

#include "assets/library.hpp"
#include "base/glob.hpp"
#include "base/once.hpp"
#include "convert/drawings/drawing.hpp"
#include "convert/drawings/sprite_images.hpp"
#include "convert/material/material.hpp"
#include "convert/mesh/renderers.hpp"
#include "convert/safe_numbers.hpp"
#include "formats/value_math.hpp"
#include "scene/node_tree.hpp"

#include <algorithm>
#include <bit>

namespace unprefab {
namespace {

struct OwnMaterials : OnceMap<ObjectKey, bool> {};

class SpriteConverter {
public:
    explicit SpriteConverter(SceneBuilder& builder) : builder_(builder), cutter_(builder) {}

    /// False if it draws nothing. Throws Error.
    bool convert(const Component& component) {
        const Value fields = component.fields;
        SpriteRenderer renderer{.sprite = cutter_.sprite_at(component, fields["m_Sprite"]),
                                .color = linear_tint(fields["m_Color"]),
                                .is_flipped = {fields["m_FlipX"].flag(), fields["m_FlipY"].flag()},
                                .mode = static_cast<SpriteRenderer::Mode>(bounded(fields["m_DrawMode"], 0, 0, 2)),
                                .size = finite_or_zero(vec3_of(fields["m_Size"], Vec3(1))),
                                .material = own_material(component)};
        renderer.frames = {renderer.sprite};
        renderer.node = node_for(builder_, component);
        builder_.scene.nodes[renderer.node].sorting_order = static_cast<int32_t>(fields["m_SortingOrder"].integer());
        if (renderer.sprite)
            hang(renderer);
        else
            builder_.inform(Code::not_drawn, component.owner, "a sprite renderer has no sprite");
        if (renderer.material)
            builder_.warn(Code::approximated, component.owner,
                          "a sprite has only the colour, lighting and blending of its own material");
        return builder_.scene.sprites.emplace_back(std::move(renderer)).sprite != nullptr;
    }

private:
    /// The sprite and the material, and the bits of its size, flips, mode and tint.
    using Look = std::tuple<const SpriteImage*, const Material*, std::array<uint32_t, 8>>;

    /// The pipelines' default materials lie in their packages, so one that is missing counts as a default.
    std::shared_ptr<const Material> own_material(const Component& renderer) const {
        Context& context = builder_.context;
        std::shared_ptr<const Material> material;
        Report().attempt(Level::info, {}, [&] {
            const std::optional<ObjectKey> key =
                builder_.hierarchy.asset_at(renderer, renderer.fields["m_Materials"].at(0));
            const auto is_own = [&] { return !matches_glob("Sprite*-Default", context.library.read(*key).name()); };
            if (key && key->asset->built_in == BuiltIn::no && context.cache<OwnMaterials>().get(*key, is_own))
                material = convert_material(context, *key);
        });
        return material;
    }

    void hang(const SpriteRenderer& renderer) {
        const Vec4 form(renderer.mode == SpriteRenderer::Mode::simple ? Vec2(0) : renderer.size,
                        renderer.is_flipped.x + 2 * renderer.is_flipped.y, static_cast<int>(renderer.mode));
        const auto [mesh, is_new] =
            meshes_.try_emplace({renderer.sprite.get(), renderer.material.get(),
                                 std::bit_cast<std::array<uint32_t, 8>>(std::array{form, renderer.color})});
        if (is_new) {
            hang_drawing(builder_, renderer.node, sprite_geometry(renderer, *renderer.sprite),
                         sprite_material(renderer, *renderer.sprite));
            mesh->second = builder_.scene.nodes[renderer.node].mesh;
            if (mesh->second) builder_.scene.meshes.back().name = renderer.sprite->name;
        }
        builder_.scene.nodes[renderer.node].mesh = mesh->second;
        const SpriteImage& sprite = *renderer.sprite;
        if (renderer.mode == SpriteRenderer::Mode::tiled &&
            !Quads(Rectangle())
                 .add_patches({Vec2(0), glm::abs(renderer.size)}, sprite, 1 / sprite.pixels_per_unit, true))
            builder_.warn(Code::limit_exceeded, owner_of(builder_.scene, renderer.node),
                          "a sprite with more than 200 tiles across is stretched");
    }

    SceneBuilder& builder_;
    SpriteCutter cutter_;
    std::map<Look, std::optional<uint32_t>> meshes_;
};

} // namespace

void convert_sprites(SceneBuilder& builder) {
    std::vector<const Component*> renderers;
    size_t seen = 0;
    for (const GameObject& object : builder.hierarchy.objects()) {
        const Component* renderer = object.find(ClassId::sprite_renderer);
        seen += renderer ? 1 : 0;
        if (renderer && builder.is_converted(renderer->owner) && renderer->fields && builder.is_wanted(*renderer))
            renderers.push_back(renderer);
    }
    // So that a sheet is decoded once.
    std::ranges::stable_sort(renderers, {}, [&](const Component* renderer) {
        return builder.hierarchy.guid_at(*renderer, renderer->fields["m_Sprite"]);
    });
    SpriteConverter converter(builder);
    size_t drawn = 0;
    for (const Component* renderer : renderers)
        builder.attempt(renderer->owner, [&] { drawn += converter.convert(*renderer) ? 1 : 0; });
    builder.context.report.count("renderers", true, drawn);
    builder.context.report.count("renderers", false, seen - drawn);
}

} // namespace unprefab
