#include "assets/model/shader_material.hpp"

#include "assets/library.hpp"
#include "assets/model/file_ids.hpp"
#include "assets/model/texture_finder.hpp"

#include <algorithm>

namespace unprefab {

Value ShaderMaterials::fields(std::string_view name, const ShaderMaterial& material) {
    constexpr int64_t shader_file_id = 4'800'000;
    ObjectList& objects = context_.objects;
    Arena& arena = objects.arena;
    const auto listed = [&](const auto& properties, auto value_of) {
        std::vector<Value> list;
        list.reserve(properties.size());
        for (const auto& [key, property] : properties)
            list.push_back(arena.map({{arena.copy(key), value_of(property)}}));
        return arena.list(list);
    };
    const Value textures = listed(material.textures, [&](const ShaderMaterial::Texture& texture) {
        return arena.map({{"m_Texture", reference_to(texture)},
                          {"m_Scale", objects.vector(texture.image.scale)},
                          {"m_Offset", objects.vector(texture.image.offset)}});
    });
    const Value numbers = listed(material.numbers, [](float number) { return Value::of_real(number); });
    const Value colors = listed(material.colors, [&](Vec4 color) { return objects.color(color); });
    return arena.map(
        {{"m_Name", arena.string(name)},
         {"m_Shader",
          arena.map({{"fileID", Value::of_integer(shader_file_id)}, {"guid", arena.string(material.shader_guid)}})},
         {"m_ShaderKeywords", arena.string(material.keywords)},
         {"m_CustomRenderQueue", Value::of_integer(material.render_queue)},
         {"m_SavedProperties", arena.map({{"m_TexEnvs", textures}, {"m_Floats", numbers}, {"m_Colors", colors}})}});
}

Value ShaderMaterials::reference_to(const ShaderMaterial::Texture& texture) {
    using Use = ShaderMaterial::Texture::Use;
    constexpr int64_t image_file_id = 2'800'000;
    constexpr int plain_normal_map = 4;
    ObjectList& objects = context_.objects;
    Arena& arena = objects.arena;
    if (texture.image.embedded.empty()) {
        const Asset* file = context_.library.find_beside(context_.asset, texture.image.path);
        return file ? objects.reference(image_file_id, file->guid) : objects.reference(0);
    }
    Value& known = textures_[{texture.identifier, texture.use, texture.filter, texture.wrap_u, texture.wrap_v}];
    if (!known) known = find_remap(context_, "UnityEngine:Texture2D", texture.name);
    if (known) return known;

    const std::span<uint8_t> bytes = arena.allocate_bytes(texture.image.embedded.size());
    std::ranges::copy(texture.image.embedded, bytes.begin());
    const int64_t id = context_.ids.of_asset(ClassId::texture_2d, texture.identifier);
    objects.add(id, ClassId::texture_2d,
                arena.map({{"m_Name", arena.string(texture.name)},
                           {"m_EncodedImage", Value::of_packed(Scalar::u8, bytes)},
                           {"m_ColorSpace", Value::of_integer(texture.use == Use::color)},
                           {"m_LightmapFormat", Value::of_integer(texture.use == Use::normals ? plain_normal_map : 0)},
                           {"m_TextureSettings", arena.map({{"m_FilterMode", Value::of_integer(texture.filter)},
                                                            {"m_WrapU", Value::of_integer(texture.wrap_u)},
                                                            {"m_WrapV", Value::of_integer(texture.wrap_v)}})}}));
    return known = objects.reference(id);
}

} // namespace unprefab
