#include "convert/material/custom_shader.hpp"

#include "base/text.hpp"
#include "base/trace.hpp"
#include "convert/material/images.hpp"
#include "convert/material/material.hpp"

namespace unprefab {
namespace {

constexpr std::array wrap_names{"repeat", "clamp", "mirror", "mirror_once"};
constexpr std::array filter_names{"point", "bilinear", "trilinear"};

struct CustomMaterials {
    std::mutex mutex;
    /// JSON objects by their id.
    std::map<std::string, std::string> entries;
    std::set<std::string> matched_names;
};

/// Every name that the shader declares or, when only its name is known, that the material saves.
std::set<std::string_view> property_names(const Properties& properties) {
    std::set<std::string_view> names;
    const auto add_keys = [&](const auto& map) {
        for (const auto& entry : map) names.insert(entry.first);
    };
    if (properties.shader()) {
        add_keys(properties.shader()->properties);
    } else {
        add_keys(properties.material().numbers);
        add_keys(properties.material().colors);
        add_keys(properties.material().textures);
    }
    return names;
}

bool is_number(const Properties& properties, std::string_view name) {
    const ShaderProperty* declared = properties.declared(name);
    return declared ? declared->kind == ShaderProperty::Kind::number : !properties.material().colors.contains(name);
}

void write_texture(const SourceTexture& source, JsonWriter& json) {
    const Texture& texture = source.texture;
    json.member("name", texture.name).member("srgb", texture.is_srgb).member("normal_map", texture.is_normal_map);
    json.member("wrap_u", wrap_names[static_cast<size_t>(texture.wrap_u)]);
    json.member("wrap_v", wrap_names[static_cast<size_t>(texture.wrap_v)]);
    json.member("filter", filter_names[static_cast<size_t>(texture.filter)]);
}

void write_textures(Context& context, Properties& properties, JsonWriter& json) {
    for (const std::string_view name : property_names(properties)) {
        const SavedMaterial::TextureSlot* slot = properties.slot(name);
        const std::optional<const SourceTexture*> source = properties.texture(name);
        if (!slot && !source) continue;
        json.key(name).begin_object();
        json.member("scale", slot ? slot->scale : Vec2(1)).member("offset", slot ? slot->offset : Vec2(0));
        std::shared_ptr<const Attachment> image;
        if (source && *source) {
            write_texture(**source, json);
            if ((*source)->texture.layers == 1)
                image = whole_image(context, **source, ImageRole::color_and_alpha).image;
            else
                context.report.warn(Code::not_converted, {(*source)->key.asset->source, (*source)->texture.name},
                                    "materials.json has no file for a texture with layers; `extract` writes them");
        }
        // The list is read without the glTF files, so an image that they embed needs a file too.
        if (image && !image->embedded.empty())
            image = context.attach("textures", image->name, extension_of(image->path), image->embedded);
        image ? json.member("file", image->path) : json.key("file").null();
        json.end_object();
    }
}

std::string entry_of(Context& context, std::string_view id, const FoundShader& shader, Properties& properties) {
    const SavedMaterial& saved = properties.material();
    JsonWriter json;
    json.begin_object().member("id", id).member("name", saved.name).member("source", saved.asset->source);
    json.member("shader", shader.name).member("render_queue", saved.render_queue).key("keywords").array(saved.keywords);
    for (const bool numbers : {true, false}) {
        json.key(numbers ? "numbers" : "colors").begin_object();
        for (const std::string_view name : property_names(properties)) {
            const std::optional<Vec4> value = properties.value(name);
            if (!value || is_number(properties, name) != numbers) continue;
            numbers ? json.member(name, value->x) : json.member(name, *value);
        }
        json.end_object();
    }
    json.key("textures").begin_object();
    write_textures(context, properties, json);
    return json.end_object().end_object().take();
}

} // namespace

void keep_for_custom_shader(Context& context, ObjectKey key, const FoundShader& shader, Properties& properties,
                            Material& material) {
    std::set<std::string> matched;
    for (const std::string& name : context.settings.custom_shaders)
        if (equal_ignoring_case(name, shader.name) || (shader.guid && equal_ignoring_case(name, shader.guid.text())))
            matched.insert(name);
    if (matched.empty()) return;

    const std::string id = fmt::format("{}:{}", key.asset->source, key.id);
    material.uses_vertex_colors = material.uses_all_uv_sets = true;
    material.extras.member("id", id);
    std::string entry = entry_of(context, id, shader, properties);

    trace::forbid_reuse();
    auto& all = context.cache<CustomMaterials>();
    const std::scoped_lock lock(all.mutex);
    all.matched_names.merge(matched);
    // Two inputs may hold the same path; which one stays must not depend on timing.
    std::string& kept = all.entries[id];
    kept = std::max(kept, entry);
}

std::string custom_materials_json(Context& context) {
    const auto& all = context.cache<CustomMaterials>();
    for (const std::string& name : context.settings.custom_shaders) {
        if (all.matched_names.contains(name)) continue;
        context.report.warn(Code::no_match, {},
                            fmt::format("no converted material has the shader \"{}\"; "
                                        "`shaders` in report.json lists those in use",
                                        name));
    }
    JsonWriter json;
    json.begin_object().member("format", 1).key("materials").begin_array();
    for (const auto& [id, entry] : all.entries) json.raw(entry);
    return json.end_array().end_object().take();
}

} // namespace unprefab
