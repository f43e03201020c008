#include "assets/model/standard_material.hpp"

#include "assets/library.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <cmath>

namespace unprefab {
namespace {

constexpr int64_t standard_shader_id = 46;
constexpr float transparent_mode = 3;
constexpr float blend_one_minus_source_alpha = 10;
constexpr int transparent_queue = 3000;

constexpr float full_shininess = 100;

/// URP and HDRP take smoothness from a material's shininess, and the built-in renderer does not.
bool has_render_pipeline(const ImportContext& context) {
    constexpr std::string_view file_name = "GraphicsSettings.asset";
    // A model saved under that name would wait for itself.
    if (equal_ignoring_case(file_name_of(context.asset.source), file_name)) return false;
    const auto graphics = context.library.project_settings(context.asset, file_name);
    return graphics && !Reference::of(graphics->fields["m_CustomRenderPipeline"]).is_null();
}

class StandardMaterial {
public:
    StandardMaterial(const ImportContext& context, TextureFinder& textures)
        : context_(context), objects_(context.objects), finder_(textures),
          is_described_(context.settings.materials == MaterialMode::description) {}

    void set_plain() {
        set_color("_Color", Vec4(1));
        set_float("_Glossiness", context_.settings.smoothness);
    }

    void set_phong(const ImportedMaterial& material) {
        const bool has_texture = set_texture("_MainTex", material.color_map);
        const Vec3 color = has_texture && is_described_ ? Vec3(material.diffuse_factor) : stored(material.color);
        const float opacity = std::clamp(material.opacity, 0.0F, 1.0F);
        set_color("_Color", Vec4(color, opacity));
        if (opacity < 1 || material.has_transparency_map) set_transparent();
        const float shininess = std::clamp(material.specular_exponent / full_shininess, 0.0F, 1.0F);
        set_float("_Glossiness",
                  is_described_ && has_render_pipeline(context_) ? std::sqrt(shininess) : context_.settings.smoothness);
        if (set_texture("_BumpMap", material.normal_map, "_NORMALMAP"))
            set_float("_BumpScale", is_described_ ? material.bump_factor : 1);
        set_emission(material);
    }

    void set_physical(const ImportedMaterial& material) {
        const Vec3 color = set_texture("_MainTex", material.color_map) ? Vec3(1) : stored(material.color);
        set_color("_Color", Vec4(color, material.opacity));
        if (material.opacity < 1) set_transparent();
        set_float("_Metallic", material.metalness);
        set_float("_Glossiness", 1 - material.roughness);
        set_texture("_BumpMap", material.normal_map, "_NORMALMAP");
        set_texture("_OcclusionMap", material.occlusion_map);
        set_emission(material);
        if (material.has_metalness_or_roughness_map)
            context_.library.report().warn(Code::approximated, {context_.asset.source, material.name},
                                           "the metalness and roughness maps of a model's own material are left out; "
                                           "extract the material in Unity to keep them");
    }

    Value fields(std::string_view name) {
        Arena& arena = objects_.arena;
        return arena.map({{"m_Name", arena.string(name)},
                          {"m_Shader", objects_.built_in(standard_shader_id)},
                          {"m_ShaderKeywords", arena.string(keywords_)},
                          {"m_CustomRenderQueue", Value::of_integer(queue_)},
                          {"m_SavedProperties", arena.map({{"m_TexEnvs", arena.list(textures_)},
                                                           {"m_Floats", arena.list(floats_)},
                                                           {"m_Colors", arena.list(colors_)}})}});
    }

private:
    /// A material keeps its colours in sRGB.
    Vec3 stored(Vec3 color) const {
        if (context_.settings.colors_are_srgb) return color;
        return {linear_to_srgb(color.r), linear_to_srgb(color.g), linear_to_srgb(color.b)};
    }

    void set_float(std::string_view name, float value) {
        floats_.push_back(objects_.arena.map({{name, Value::of_real(value)}}));
    }
    void set_color(std::string_view name, Vec4 value) {
        colors_.push_back(objects_.arena.map({{name, objects_.color(value)}}));
    }
    void enable(std::string_view keyword) { keywords_.append(keywords_.empty() ? "" : " ").append(keyword); }

    bool set_texture(std::string_view name, const ImportedTexture& map, std::string_view keyword = {}) {
        const Value texture = finder_.find(map);
        if (!texture) return false;

        const Value slot = objects_.arena.map({{"m_Texture", texture},
                                               {"m_Scale", objects_.vector(map.scale)},
                                               {"m_Offset", objects_.vector(map.offset)}});
        textures_.push_back(objects_.arena.map({{name, slot}}));
        if (!keyword.empty()) enable(keyword);
        return true;
    }

    void set_transparent() {
        set_float("_Mode", transparent_mode);
        set_float("_SrcBlend", 1);
        set_float("_DstBlend", blend_one_minus_source_alpha);
        set_float("_ZWrite", 0);
        enable("_ALPHAPREMULTIPLY_ON");
        queue_ = transparent_queue;
    }

    void set_emission(const ImportedMaterial& material) {
        const Vec3 tint = set_texture("_EmissionMap", material.emission_map) ? Vec3(1) : stored(material.emission);
        const Vec3 emission = tint * material.emission_factor;
        set_color("_EmissionColor", Vec4(emission, 1));
        if (emission != Vec3(0)) enable("_EMISSION");
    }

    const ImportContext& context_;
    ObjectList& objects_;
    TextureFinder& finder_;
    bool is_described_;
    std::vector<Value> textures_;
    std::vector<Value> floats_;
    std::vector<Value> colors_;
    std::string keywords_;
    int queue_ = -1;
};

} // namespace

Value standard_material(const ImportContext& context, TextureFinder& textures, std::string_view name,
                        const ImportedMaterial* material) {
    StandardMaterial standard(context, textures);
    if (!material)
        standard.set_plain();
    else if (material->is_physical)
        standard.set_physical(*material);
    else
        standard.set_phong(*material);
    return standard.fields(name);
}

} // namespace unprefab
