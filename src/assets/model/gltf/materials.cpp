#include "assets/model/gltf/parts.hpp"
#include "base/math.hpp"
#include "base/text.hpp"

namespace unprefab::gltf_import {
namespace {

// Whichever package imports a material, it gets the shader of glTFast or UniVRM that draws what the file says.
constexpr std::string_view metallic_shader = "99fa998bbbed3408aafa652b466d261d";
constexpr std::string_view specular_shader = "f853aafa0bc764a138f572608a37a73c";
constexpr std::string_view unlit_shader = "4340a3cf1cde6416d957808a6ac79eed";
constexpr std::string_view mtoon_0_shader = "1a97144e4ad27a04aafd70f7b915cedb";
constexpr std::string_view mtoon_1_shader = "e0edbf68d81d1f340ae8b110086b7063";

using Use = ShaderMaterial::Texture::Use;

/// A material keeps its colours in sRGB.
Vec4 saved_color(Value linear, double fallback) {
    const Vec4 color = vector_of(linear, glm::dvec4(fallback, fallback, fallback, 1));
    return {linear_to_srgb(color.r), linear_to_srgb(color.g), linear_to_srgb(color.b), color.a};
}

Vec4 emission_of(Value material) {
    const Value extensions = material["extensions"];
    const double strength = extensions["KHR_materials_emissive_strength"]["emissiveStrength"]
                                .or_else(extensions["VRMC_materials_hdr_emissiveMultiplier"]["emissiveMultiplier"])
                                .number(1);
    return {vector_of(material["emissiveFactor"], glm::dvec3(0)) * strength, 1};
}

/// 0 is opaque, 1 a cutout and 2 blended.
float alpha_mode_of(Value material) {
    const std::string_view mode = material["alphaMode"].text();
    return mode == "MASK" ? 1 : mode == "BLEND" ? 2 : 0;
}

int unity_wrap_mode(Value wrap) {
    constexpr int64_t clamp_to_edge = 33071;
    constexpr int64_t mirrored_repeat = 33648;
    return wrap.integer() == clamp_to_edge ? 1 : wrap.integer() == mirrored_repeat ? 2 : 0;
}

class MaterialReader {
public:
    explicit MaterialReader(Reading& reading) : reading_(reading), file_(reading.file) {
        for (uint32_t index = 0; index < file_["images"].size(); ++index) {
            const std::string path = path_of_uri(file_["images"].at(index)["uri"].text());
            const std::string name =
                path.empty() ? reading.importer.name_of("images", index) : std::string(stem_of(path));
            images_.push_back({.image = {.path = path},
                               .name = name,
                               .identifier = path.empty() ? reading.importer.identify("images", name) : path});
        }
    }

    ShaderMaterial read(Value material, Value vrm_0_properties) {
        name_ = material["name"].text();
        result_ = {};
        if (vrm_0_properties["shader"].text() == "VRM/MToon")
            read_mtoon_0(vrm_0_properties);
        else if (const Value toon = material["extensions"]["VRMC_materials_mtoon"])
            read_mtoon_1(material, toon);
        else
            read_plain(material);
        return std::move(result_);
    }

private:
    void read_plain(Value material) {
        constexpr std::array queues{-1, 2450, 3000};
        constexpr std::array keywords{"", "_ALPHATEST_ON ", "_ALPHABLEND_ON "};
        const auto mode = static_cast<size_t>(alpha_mode_of(material));
        result_.render_queue = queues[mode];
        result_.keywords = keywords[mode];
        result_.numbers = {{"alphaCutoff", material["alphaCutoff"].real(0.5F)},
                           {"_CullMode", material["doubleSided"].flag() ? 0 : 2}};
        const Value metallic = material["pbrMetallicRoughness"];
        const bool is_unlit = static_cast<bool>(material["extensions"]["KHR_materials_unlit"]);
        if (const Value specular = material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
            specular && !is_unlit) {
            result_.shader_guid = specular_shader;
            result_.colors["diffuseFactor"] = saved_color(specular["diffuseFactor"], 1);
            result_.colors["specularFactor"] = saved_color(specular["specularFactor"], 1);
            result_.numbers["glossinessFactor"] = specular["glossinessFactor"].real(1);
            add_map("diffuseTexture", specular["diffuseTexture"], Use::color);
            add_map("specularGlossinessTexture", specular["specularGlossinessTexture"], Use::color);
        } else {
            result_.shader_guid = is_unlit ? unlit_shader : metallic_shader;
            result_.colors["baseColorFactor"] = saved_color(metallic["baseColorFactor"], 1);
            add_map("baseColorTexture", metallic["baseColorTexture"], Use::color);
            if (is_unlit) return;
            result_.numbers["metallicFactor"] = metallic["metallicFactor"].real(1);
            result_.numbers["roughnessFactor"] = metallic["roughnessFactor"].real(1);
            add_map("metallicRoughnessTexture", metallic["metallicRoughnessTexture"], Use::data);
        }
        result_.numbers["normalTexture_scale"] = material["normalTexture"]["scale"].real(1);
        result_.numbers["occlusionTexture_strength"] = material["occlusionTexture"]["strength"].real(1);
        result_.colors["emissiveFactor"] = emission_of(material);
        add_map("normalTexture", material["normalTexture"], Use::normals);
        add_map("occlusionTexture", material["occlusionTexture"], Use::data);
        add_map("emissiveTexture", material["emissiveTexture"], Use::color);
    }

    /// VRM 0.x lists Unity's own properties.
    void read_mtoon_0(Value saved) {
        result_.shader_guid = mtoon_0_shader;
        result_.render_queue = static_cast<int>(saved["renderQueue"].integer(-1));
        for (const Value& number : saved["floatProperties"].children())
            result_.numbers[std::string(number.key())] = number.real();
        for (const Value& keyword : saved["keywordMap"].children())
            if (keyword.flag()) result_.keywords.append(keyword.key()).append(" ");
        for (const Value& texture : saved["textureProperties"].children()) {
            const std::string_view name = texture.key();
            add_texture(std::string(name), texture,
                        name == "_BumpMap"               ? Use::normals
                        : name == "_OutlineWidthTexture" ? Use::data
                                                         : Use::color);
        }
        for (const Value& vector : saved["vectorProperties"].children()) {
            const Vec4 value = vector_of(vector, glm::dvec4(0, 0, 1, 1));
            const std::string name(vector.key());
            if (const auto texture = result_.textures.find(name); texture != result_.textures.end()) {
                texture->second.image.offset = {value.x, value.y};
                texture->second.image.scale = {value.z, value.w};
            } else if (name.ends_with("Color")) {
                result_.colors[name] = value;
            }
        }
    }

    void read_mtoon_1(Value material, Value toon) {
        const std::string_view outline = toon["outlineWidthMode"].text();
        result_.shader_guid = mtoon_1_shader;
        result_.numbers = {{"_AlphaMode", alpha_mode_of(material)},
                           {"_Cutoff", material["alphaCutoff"].real(0.5F)},
                           {"_DoubleSided", material["doubleSided"].flag()},
                           {"_CullMode", material["doubleSided"].flag() ? 0 : 2},
                           {"_TransparentWithZWrite", toon["transparentWithZWrite"].flag()},
                           {"_BumpScale", material["normalTexture"]["scale"].real(1)},
                           {"_ShadingShiftFactor", toon["shadingShiftFactor"].real()},
                           {"_ShadingToonyFactor", toon["shadingToonyFactor"].real(0.9F)},
                           {"_GiEqualization", toon["giEqualizationFactor"].real(0.9F)},
                           {"_RimFresnelPower", toon["parametricRimFresnelPowerFactor"].real(5)},
                           {"_RimLift", toon["parametricRimLiftFactor"].real()},
                           {"_RimLightingMix", toon["rimLightingMixFactor"].real(1)},
                           {"_OutlineWidthMode", outline == "worldCoordinates"    ? 1
                                                 : outline == "screenCoordinates" ? 2
                                                                                  : 0},
                           {"_OutlineWidth", toon["outlineWidthFactor"].real()},
                           {"_OutlineLightingMix", toon["outlineLightingMixFactor"].real(1)},
                           {"_UvAnimScrollXSpeed", toon["uvAnimationScrollXSpeedFactor"].real()},
                           {"_UvAnimScrollYSpeed", -toon["uvAnimationScrollYSpeedFactor"].real()},
                           {"_UvAnimRotationSpeed", toon["uvAnimationRotationSpeedFactor"].real()}};
        result_.colors = {{"_Color", saved_color(material["pbrMetallicRoughness"]["baseColorFactor"], 1)},
                          {"_ShadeColor", saved_color(toon["shadeColorFactor"], 0)},
                          {"_MatcapColor", saved_color(toon["matcapFactor"], 1)},
                          {"_RimColor", Vec4(vector_of(toon["parametricRimColorFactor"], glm::dvec4(0, 0, 0, 1)))},
                          {"_OutlineColor", saved_color(toon["outlineColorFactor"], 0)},
                          {"_EmissionColor", emission_of(material)}};
        add_map("_MainTex", material["pbrMetallicRoughness"]["baseColorTexture"], Use::color);
        add_map("_BumpMap", material["normalTexture"], Use::normals);
        add_map("_EmissionMap", material["emissiveTexture"], Use::color);
        add_map("_ShadeTex", toon["shadeMultiplyTexture"], Use::color);
        add_map("_ShadingShiftTex", toon["shadingShiftTexture"], Use::data);
        add_map("_MatcapTex", toon["matcapTexture"], Use::color);
        add_map("_RimTex", toon["rimMultiplyTexture"], Use::color);
        add_map("_OutlineWidthTex", toon["outlineWidthMultiplyTexture"], Use::data);
    }

    /// From a textureInfo.
    void add_map(const std::string& property, Value info, Use use) {
        ShaderMaterial::Texture* texture = add_texture(property, info["index"], use);
        if (!texture) return;
        const Value transform = info["extensions"]["KHR_texture_transform"];
        const Vec2 scale = vector_of(transform["scale"], glm::dvec2(1));
        const Vec2 offset = vector_of(transform["offset"], glm::dvec2(0));
        texture->image.scale = scale;
        texture->image.offset = {offset.x, 1 - scale.y - offset.y};
        result_.numbers[property + "_texCoord"] = transform["texCoord"].or_else(info["texCoord"]).real();
        if (transform["rotation"].number() != 0) file_.warn(Code::approximated, name_, "a map's rotation is left out");
    }

    /// Null if there is none. One that cannot be read is reported.
    ShaderMaterial::Texture* add_texture(const std::string& property, Value reference, Use use) {
        constexpr int64_t nearest = 9728;
        if (reference.integer(-1) < 0 || !file_.request.wants_geometry) return nullptr;
        ShaderMaterial::Texture* added = nullptr;
        file_.request.report.attempt(Level::warning, {file_.request.asset.source, name_}, [&] {
            const Value texture = file_.item("textures", reference);
            if (!texture["source"]) fail(Code::unsupported, "a map has no PNG or JPEG image, and is left out");
            ShaderMaterial::Texture result = image_at(file_.index_in("images", texture["source"]));
            // The project's own import of an image takes it for colour, so other maps are read from its bytes.
            if (use == Use::color && !result.image.path.empty()) result.image.embedded = {};
            const Value sampler = file_["samplers"].at(texture["sampler"].integer(-1));
            result.use = use;
            result.filter = sampler["magFilter"].integer() == nearest ? 0 : 1;
            result.wrap_u = unity_wrap_mode(sampler["wrapS"]);
            result.wrap_v = unity_wrap_mode(sampler["wrapT"]);
            added = &(result_.textures[property] = std::move(result));
        });
        return added;
    }

    const ShaderMaterial::Texture& image_at(uint32_t index) {
        const Value image = file_["images"].at(index);
        ByteSpan& bytes = images_[index].image.embedded;
        if (bytes.empty())
            bytes =
                reading_.arrays.keep(image["uri"] ? file_.load(image["uri"].text()) : file_.view(image["bufferView"]));
        return images_[index];
    }

    Reading& reading_;
    File& file_;
    std::vector<ShaderMaterial::Texture> images_;
    // Of the material being read.
    std::string_view name_;
    ShaderMaterial result_;
};

} // namespace

void read_materials(Reading& reading) {
    MaterialReader reader(reading);
    const Value materials = reading.file["materials"];
    // One more, for primitives that name none.
    for (uint32_t index = 0; index <= materials.size(); ++index) {
        const std::string name =
            index < materials.size() ? reading.importer.name_of("materials", index) : "glTF-Default-Material";
        reading.scene.materials.push_back(
            {.name = name,
             .identifier = reading.importer.identify("materials", name),
             .shaded =
                 reader.read(materials.at(index), reading.file["extensions"]["VRM"]["materialProperties"].at(index))});
    }
}

} // namespace unprefab::gltf_import
