#include "convert/material/custom_shader.hpp"

#include "base/text.hpp"
#include "base/trace.hpp"
#include "convert/material/images.hpp"
#include "convert/material/material.hpp"

namespace unprefab {
namespace {

constexpr std::array wrap_names{"repeat", "clamp", "mirror", "mirror_once"};
constexpr std::array filter_names{"point", "bilinear", "trilinear"};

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

void write_texture(const SourceTexture& source, FieldTree& tree) {
    const Texture& texture = source.texture;
    tree.member("name", texture.name).member("srgb", texture.is_srgb).member("normal_map", texture.is_normal_map);
    tree.member("wrap_u", wrap_names[static_cast<size_t>(texture.wrap_u)]);
    tree.member("wrap_v", wrap_names[static_cast<size_t>(texture.wrap_v)]);
    tree.member("filter", filter_names[static_cast<size_t>(texture.filter)]);
}

void write_textures(Context& context, Properties& properties, FieldTree& tree) {
    for (const std::string_view name : property_names(properties)) {
        const SavedMaterial::TextureSlot* slot = properties.slot(name);
        const std::optional<const SourceTexture*> source = properties.texture(name);
        if (!slot && !source) continue;
        tree.key(name).begin_object();
        tree.member("scale", slot ? slot->scale : Vec2(1)).member("offset", slot ? slot->offset : Vec2(0));
        std::shared_ptr<const Attachment> image;
        if (source && *source) {
            write_texture(**source, tree);
            if ((*source)->texture.layers == 1)
                image = whole_image(context, **source, ImageRole::color_and_alpha).image;
            else
                context.report.warn(Code::not_converted, {(*source)->key.asset->source, (*source)->texture.name},
                                    "materials.json has no file for a texture with layers; `extract` writes them");
        }
        // The list is read without the glTF files, so an image that they embed needs a file too.
        if (image && !image->embedded.empty())
            image = context.attach("textures", image->name, extension_of(image->path), image->embedded);
        image ? tree.member("file", image->path) : tree.key("file").null();
        tree.end_object();
    }
}

FieldTree values_of(Context& context, std::string_view id, const FoundShader& shader, Properties& properties) {
    const SavedMaterial& saved = properties.material();
    FieldTree tree;
    tree.begin_object().member("id", id).member("name", saved.name).member("source", saved.asset->source);
    tree.member("shader", shader.name).member("render_queue", saved.render_queue).key("keywords").begin_array();
    for (const auto& keyword : saved.keywords) tree.value(keyword);
    tree.end_array();
    for (const bool numbers : {true, false}) {
        tree.key(numbers ? "numbers" : "colors").begin_object();
        for (const std::string_view name : property_names(properties)) {
            const std::optional<Vec4> value = properties.value(name);
            if (!value || is_number(properties, name) != numbers) continue;
            numbers ? tree.member(name, value->x) : tree.member(name, *value);
        }
        tree.end_object();
    }
    tree.key("textures").begin_object();
    write_textures(context, properties, tree);
    tree.end_object().end_object();
    return tree;
}

} // namespace

void keep_for_custom_shader(Context& context, ObjectKey key, const FoundShader& shader, Properties& properties,
                            Material& material) {
    std::vector<std::string> matched;
    for (const std::string& name : context.settings.custom_shaders)
        if (equal_ignoring_case(name, shader.name) || (shader.guid && equal_ignoring_case(name, shader.guid.text())))
            matched.push_back(name);
    if (matched.empty()) return;

    const std::string id = fmt::format("{}:{}", key.asset->source, key.id);
    material.uses_vertex_colors = material.uses_all_uv_sets = true;
    material.custom = std::make_shared<const CustomMaterial>(
        CustomMaterial{id, std::move(matched), values_of(context, id, shader, properties)});
}

} // namespace unprefab
