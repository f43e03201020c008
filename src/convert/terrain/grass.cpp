#include "convert/terrain/grass.hpp"

#include "convert/material/images.hpp"
#include "formats/value_math.hpp"

namespace unprefab {
namespace {

/// Unity lights grass as the ground below it. A double-sided material would turn those normals down on the back, so
/// each side has faces of its own.
Geometry crossed_quads() {
    Geometry quads{.submeshes = {{}}};
    for (const Vec3 across : {Vec3(1, 0, 0), Vec3(0, 0, 1)}) {
        const auto first = static_cast<uint32_t>(quads.positions.size());
        for (const Vec2 corner : {Vec2(0, 0), Vec2(0, 1), Vec2(1, 0), Vec2(1, 1)}) {
            quads.positions.push_back(across * (corner.x - 0.5F) + Vec3(0, corner.y, 0));
            quads.normals.emplace_back(0, 1, 0);
            quads.uvs[0].push_back(corner);
        }
        for (const uint32_t corner : {0, 1, 2, 2, 1, 3, 2, 1, 0, 3, 1, 2})
            quads.submeshes[0].indices.push_back(first + corner);
    }
    return quads;
}

/// Unity shades each blade between these two by noise.
Vec3 grass_tint(Value prototype) {
    const Vec3 mean = (color_of(prototype["healthyColor"]) + color_of(prototype["dryColor"])) / 2.0F;
    return is_finite(mean) ? srgb_to_linear(glm::clamp(mean, 0.0F, 1.0F)) : Vec3(1);
}

} // namespace

std::optional<Mesh> grass_mesh(Context& context, const Asset& terrain_data, Value prototype) {
    const std::optional<ObjectKey> key = context.library.resolve(terrain_data, prototype["prototypeTexture"]);
    const SourceTexture* source = key ? source_texture(context, *key) : nullptr;
    if (!source) return std::nullopt;
    const Material material{.name = source->texture.name,
                            .base_color = {grass_tint(prototype), 1},
                            .base_color_map = {whole_image(context, *source, ImageRole::color_and_alpha).image,
                                               Wrap::clamp, Wrap::clamp, Filter::trilinear},
                            .specular = 0,
                            .alpha_mode = AlphaMode::mask};
    if (!material.base_color_map) return std::nullopt;
    Geometry quads = crossed_quads();
    context.settings.mirror.apply(quads);
    return Mesh{material.name,
                std::make_shared<const Geometry>(std::move(quads)),
                {{0, std::make_shared<const Material>(material)}}};
}

} // namespace unprefab
