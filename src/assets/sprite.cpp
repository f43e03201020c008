#include "assets/sprite.hpp"

#include "assets/library.hpp"
#include "assets/mesh/submeshes.hpp"
#include "assets/mesh/vertex_data.hpp"
#include "assets/sprite/sheet.hpp"
#include "formats/value_math.hpp"

#include <cmath>

namespace unprefab {
namespace {

// The bits of settingsRaw.
constexpr int64_t packed_bit = 1;
constexpr int64_t packed_as_rectangle_bit = 2;
constexpr int rotation_shift = 2;
constexpr int64_t rotation_mask = 15;

/// In units, around the pivot.
Geometry mesh_of(Value render_data, std::endian order) {
    Geometry mesh;
    if (const Value vertices = render_data["m_VertexData"]) {
        // The formats that sprites use are as large in either numbering.
        VertexData(vertices, {}, VertexFormats::since_2019, order).read_attributes(mesh);
        mesh.submeshes = read_submeshes(render_data, mesh.positions.size(), order);
        return mesh;
    }
    for (const Value vertex : render_data["vertices"]) mesh.positions.push_back(vec3_of(vertex["pos"]));
    for (const uint16_t index : render_data["indices"].numbers<uint16_t>()) {
        if (index >= mesh.positions.size())
            fail(Code::damaged, "an index names vertex {}, but there are {} vertices", index, mesh.positions.size());
        if (mesh.submeshes.empty()) mesh.submeshes.emplace_back();
        mesh.submeshes.back().indices.push_back(index);
    }
    return mesh;
}

void add_shape(const Geometry& mesh, Sprite& sprite) {
    for (const Submesh& submesh : mesh.submeshes) {
        const auto corner = [&](size_t i) {
            return Vec2(mesh.positions[submesh.indices[i]]) * sprite.pixels_per_unit + sprite.pivot * sprite.rect.size;
        };
        for (size_t i = 0; i + 2 < submesh.indices.size(); i += 3)
            sprite.shape.push_back({corner(i), corner(i + 1), corner(i + 2)});
    }
}

Sprite load_object(const Library& library, ObjectKey key, SpriteAtlases& atlases) {
    const Object object = library.read(key);
    object.require_class(ClassId::sprite, "a Sprite");
    const Value fields = object.fields;
    Sprite sprite{.name = std::string(object.name()), .rect = pixel_rect_of(fields["m_Rect"])};
    // Until Unity 5.4 only the pivot's distance from the centre was saved.
    sprite.pivot = vec2_of(fields["m_Pivot"], 0.5F + vec2_of(fields["m_Offset"]) / glm::max(sprite.rect.size, 1.0F));
    sprite.pixels_per_unit = fields["m_PixelsToUnits"].real(sprite.pixels_per_unit);
    sprite.border = vec4_of(fields["m_Border"]);

    const auto [asset, placement] =
        atlases.find(library, object).value_or(SpriteAtlases::Placement{key.asset, fields["m_RD"]});
    const auto texture = library.resolve(*asset, placement["texture"]);
    if (!texture) {
        fail(Code::missing_asset, "the sprite has no texture, and no input holds its atlas \"{}\"; add that bundle",
             fields["m_AtlasTags"].at(0).text());
    }
    sprite.texture = *texture;
    sprite.alpha_texture = library.resolve(*asset, placement["alphaTexture"]);
    sprite.texture_rect = pixel_rect_of(placement["textureRect"]);
    sprite.texture_offset = vec2_of(placement["textureRectOffset"]);
    if (const float scale = placement["downscaleMultiplier"].real(); scale > 0) sprite.texture_scale = scale;

    const int64_t settings = placement["settingsRaw"].integer();
    if (settings & packed_bit) {
        const int64_t rotation = settings >> rotation_shift & rotation_mask;
        if (rotation > static_cast<int>(SpriteRotation::quarter_turn))
            fail(Code::unsupported, "the sprite is packed with the unknown rotation {}", rotation);
        sprite.rotation = static_cast<SpriteRotation>(rotation);
    }
    // Sheets from other packers are tight without being marked as packed.
    if (!(settings & packed_as_rectangle_bit))
        add_shape(mesh_of(fields["m_RD"], library.objects(*key.asset).byte_order()), sprite);
    return sprite;
}

} // namespace

Sprite load_sprite(const Library& library, ObjectKey key, SpriteAtlases& atlases) {
    if (!key.asset->data)
        fail(Code::not_converted, "the built-in sprite {} is part of Unity, not of the input", key.id);
    return in_file(key.asset->source, [&] {
        const bool is_image = library.format(*key.asset) == AssetFormat::other;
        Sprite sprite = is_image ? load_sheet_sprite(library, key) : load_object(library, key, atlases);
        if (!std::isnormal(sprite.pixels_per_unit) || !is_finite(Vec4(sprite.pivot, sprite.rect.size)))
            fail(Code::damaged, "the sprite's size, pivot or pixels per unit is not a usable number");
        return sprite;
    });
}

} // namespace unprefab
