#include "assets/model/ufbx/elements.hpp"
#include "base/text.hpp"

namespace unprefab {
namespace {

Vec3 color_of(const ufbx_material_map& map, float fallback) {
    return map.has_value ? Vec3(vector_of(map.value_vec3)) : Vec3(fallback);
}

float number_of(const ufbx_material_map& map, float fallback) {
    return map.has_value ? static_cast<float>(map.value_real) : fallback;
}

bool is_physical(const ufbx_material& material) {
    return material.features.pbr.enabled && material.shader_type != UFBX_SHADER_WAVEFRONT_MTL;
}

/// Exporters disagree on which property says it, and some write a factor of 1 for an opaque material.
float opacity_of(const ufbx_material& material) {
    if (material.shader_type == UFBX_SHADER_WAVEFRONT_MTL) return number_of(material.pbr.opacity, 1);
    if (const ufbx_prop* opacity = ufbx_find_prop(&material.props, "Opacity")) return opacity->value_real;
    const float factor = number_of(material.fbx.transparency_factor, 0);
    return 1 - (factor == 1 ? color_of(material.fbx.transparency_color, 0).r : factor);
}

/// Of a layered or procedural texture, the first image below it.
ImportedTexture texture_of(const ufbx_material_map& map, const NameDecoder& decode) {
    if (!map.texture || map.texture->file_textures.count == 0) return {};
    const ufbx_texture& file = *map.texture->file_textures[0];
    const ufbx_string path = file.relative_filename.length != 0 ? file.relative_filename : file.absolute_filename;
    return {.path = decode(without_quotes(text_of(path)), true),
            .embedded = {static_cast<const uint8_t*>(file.content.data), file.content.size},
            .scale = Vec2(vector_of(file.uv_transform.scale)),
            .offset = Vec2(vector_of(file.uv_transform.translation))};
}

void read_phong(const ufbx_material& material, const NameDecoder& decode, ImportedMaterial& result) {
    const ufbx_material_fbx_maps& maps = material.fbx;
    result.color = color_of(maps.diffuse_color, 1);
    result.color_map = result.diffuse_map;
    result.diffuse_factor = number_of(maps.diffuse_factor, 1);
    result.opacity = opacity_of(material);
    result.has_transparency_map = maps.transparency_color.texture != nullptr;
    result.specular_exponent = number_of(maps.specular_exponent, 0);
    result.normal_map = texture_of(maps.normal_map.texture ? maps.normal_map : maps.bump, decode);
    result.bump_factor = number_of(maps.bump_factor, 1);
    result.emission = color_of(maps.emission_color, 0);
    result.emission_factor = number_of(maps.emission_factor, 1);
    result.emission_map = texture_of(maps.emission_color, decode);
}

void read_physical(const ufbx_material& material, const NameDecoder& decode, ImportedMaterial& result) {
    const ufbx_material_pbr_maps& maps = material.pbr;
    result.color = color_of(maps.base_color, 1);
    result.color_map = texture_of(maps.base_color, decode);
    result.opacity = number_of(maps.opacity, 1) * (1 - number_of(maps.transmission_factor, 0));
    result.metalness = number_of(maps.metalness, 0);
    result.roughness = number_of(maps.roughness, result.roughness);
    result.has_metalness_or_roughness_map = maps.metalness.texture || maps.roughness.texture;
    result.normal_map = texture_of(maps.normal_map, decode);
    result.occlusion_map = texture_of(maps.ambient_occlusion, decode);
    result.emission = color_of(maps.emission_color, 0);
    result.emission_factor = number_of(maps.emission_factor, 1);
    result.emission_map = texture_of(maps.emission_color, decode);
}

} // namespace

ImportedMaterial material_of(const ufbx_material& material, const NameDecoder& decode) {
    ImportedMaterial result{.name = decode(text_of(material.name), false),
                            .is_physical = is_physical(material),
                            .diffuse_map = texture_of(material.fbx.diffuse_color, decode)};
    (result.is_physical ? read_physical : read_phong)(material, decode, result);
    return result;
}

} // namespace unprefab
