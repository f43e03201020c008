#include "destinations/gltf/materials.hpp"

#include "destinations/gltf/extras.hpp"

namespace unprefab {
namespace {

std::string factor(std::string_view key, float value) {
    return value == 1 ? std::string() : JsonWriter().member(key, value).take();
}

} // namespace

uint32_t GltfMaterials::add_image(const Attachment& image) {
    const auto [entry, is_new] = images_.try_emplace(image.path, images_.size());
    if (!is_new) return entry->second;
    JsonWriter& json = document_.begin("images").json.member("name", image.name);
    if (image.embedded.empty())
        json.member("uri", document_.uri_of(image.path));
    else
        json.member("bufferView", document_.add_view(image.embedded))
            .member("mimeType", image.path.ends_with(".png") ? "image/png" : "image/jpeg");
    json.end_object();
    return entry->second;
}

uint32_t GltfMaterials::add_sampler(const TextureUse& map) {
    // OpenGL's numbers, in the order of Wrap and Filter.
    constexpr int wraps[] = {10497, 33071, 33648};
    constexpr int magnifications[] = {9728, 9729, 9729};
    constexpr int minifications[] = {9984, 9985, 9987};
    const auto [entry, is_new] =
        samplers_.try_emplace({map.wrap_u, map.wrap_v, map.filter, map.has_mipmaps}, samplers_.size());
    if (!is_new) return entry->second;
    JsonWriter& json = document_.begin("samplers").json;
    json.member("magFilter", magnifications[static_cast<int>(map.filter)])
        .member("minFilter", (map.has_mipmaps ? minifications : magnifications)[static_cast<int>(map.filter)]);
    json.member("wrapS", wraps[static_cast<int>(map.wrap_u)])
        .member("wrapT", wraps[static_cast<int>(map.wrap_v)])
        .end_object();
    return entry->second;
}

uint32_t GltfMaterials::add_texture(const TextureUse& map) {
    const uint32_t image = add_image(*map.image);
    const uint32_t sampler = add_sampler(map);
    const auto [entry, is_new] = textures_.try_emplace({image, sampler}, textures_.size());
    if (is_new) document_.begin("textures").json.member("source", image).member("sampler", sampler).end_object();
    return entry->second;
}

void GltfMaterials::write_map(JsonWriter& json, std::string_view key, const TextureUse& map, std::string_view members) {
    if (!map) return;
    json.key(key).begin_object().member("index", add_texture(map)).raw(members);
    if (map.uv_set != 0) json.member("texCoord", map.uv_set);
    if (map.scale != Vec2(1) || map.offset != Vec2(0)) {
        json.key("extensions").begin_object().key(document_.use("KHR_texture_transform")).begin_object();
        json.member("offset", map.offset).member("scale", map.scale).end_object().end_object();
    }
    json.end_object();
}

void GltfMaterials::write_toon(JsonWriter& json, const Toon& toon) {
    json.key(document_.use("VRMC_materials_mtoon")).begin_object().member("specVersion", "1.0");
    json.member("transparentWithZWrite", toon.blends_with_depth_write).member("shadeColorFactor", toon.shade_color);
    write_map(json, "shadeMultiplyTexture", toon.shade_map);
    if (toon.render_queue_offset != 0) json.member("renderQueueOffsetNumber", toon.render_queue_offset);
    json.member("shadingShiftFactor", toon.shading_shift).member("shadingToonyFactor", toon.shading_toony);
    json.member("giEqualizationFactor", toon.gi_equalization).member("matcapFactor", toon.matcap_color);
    write_map(json, "matcapTexture", toon.matcap_map);
    json.member("parametricRimColorFactor", toon.rim_color).member("parametricRimFresnelPowerFactor", toon.rim_power);
    json.member("parametricRimLiftFactor", toon.rim_lift).member("rimLightingMixFactor", toon.rim_lighting_mix);
    write_map(json, "rimMultiplyTexture", toon.rim_map);
    if (toon.outline_mode != OutlineMode::none) {
        json.member("outlineWidthMode",
                    toon.outline_mode == OutlineMode::world ? "worldCoordinates" : "screenCoordinates");
        json.member("outlineWidthFactor", toon.outline_width).member("outlineColorFactor", toon.outline_color);
        json.member("outlineLightingMixFactor", toon.outline_lighting_mix);
        write_map(json, "outlineWidthMultiplyTexture", toon.outline_width_map);
    }
    json.end_object();
}

void GltfMaterials::write_extensions(JsonWriter& json, const Material& material) {
    JsonWriter members;
    if (material.is_unlit) members.key(document_.use("KHR_materials_unlit")).begin_object().end_object();
    if (material.emission_strength != 1 && !material.is_unlit) {
        members.key(document_.use("KHR_materials_emissive_strength")).begin_object();
        members.member("emissiveStrength", material.emission_strength).end_object();
    }
    if ((material.specular != 1 || material.specular_color != Vec3(1)) && !material.is_unlit) {
        members.key(document_.use("KHR_materials_specular")).begin_object();
        members.raw(factor("specularFactor", material.specular));
        if (material.specular_color != Vec3(1)) members.member("specularColorFactor", material.specular_color);
        members.end_object();
    }
    if (material.toon) write_toon(members, *material.toon);
    if (!members.empty()) json.key("extensions").begin_object().raw(members.text()).end_object();
}

uint32_t GltfMaterials::add(const Material& material) {
    const auto [entry, is_new] = materials_.try_emplace(&material, materials_.size());
    if (!is_new) return entry->second;
    JsonWriter& json = document_.begin("materials").json.member("name", material.name);
    json.key("pbrMetallicRoughness").begin_object().member("baseColorFactor", material.base_color);
    json.member("metallicFactor", material.metallic).member("roughnessFactor", material.roughness);
    write_map(json, "baseColorTexture", material.base_color_map);
    write_map(json, "metallicRoughnessTexture", material.metallic_roughness_map);
    json.end_object();
    write_map(json, "normalTexture", material.normal_map, factor("scale", material.normal_scale));
    write_map(json, "occlusionTexture", material.occlusion_map, factor("strength", material.occlusion_strength));
    write_map(json, "emissiveTexture", material.emission_map);
    if (material.emission != Vec3(0)) json.member("emissiveFactor", material.emission);
    if (material.alpha_mode == AlphaMode::mask)
        json.member("alphaMode", "MASK").member("alphaCutoff", material.alpha_cutoff);
    if (material.alpha_mode == AlphaMode::blend) json.member("alphaMode", "BLEND");
    if (material.is_double_sided) json.member("doubleSided", true);
    write_extensions(json, material);

    JsonWriter extras;
    extras.raw(extras_of(material));
    for (const auto& [key, map] : material.extra_maps) write_map(extras, key, map);
    write_extras(json, extras.text());
    json.end_object();
    return entry->second;
}

} // namespace unprefab
