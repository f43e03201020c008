#include "convert/material/properties.hpp"

#include "convert/material/images.hpp"
#include "convert/project_settings.hpp"

namespace unprefab {
namespace {

template <class Map>
const typename Map::mapped_type* find_in(const Map& map, std::string_view name) {
    const auto found = map.find(name);
    return found == map.end() ? nullptr : &found->second;
}

constexpr int64_t main_texture_id = 2'800'000;

} // namespace

Properties::Properties(Context& context, const SavedMaterial& material, const Shader* shader)
    : context_(context), material_(material), shader_(shader),
      is_gamma_space_(project_settings(context, *material.asset).is_gamma_space) {}

std::optional<float> Properties::state(const StateValue& state) const {
    if (state.property.empty()) return state.number;
    const std::optional<Vec4> set = value(state.property);
    return set ? std::optional(set->x) : std::nullopt;
}

const ShaderProperty* Properties::declared(std::string_view name) const {
    return shader_ ? find_in(shader_->properties, name) : nullptr;
}

bool Properties::is_visible(std::string_view name) const {
    const ShaderProperty* property = declared(name);
    return property ? !property->is_fixed : !shader_;
}

std::optional<Vec4> Properties::value(std::string_view name) const {
    using enum ShaderProperty::Kind;
    const ShaderProperty* property = declared(name);
    if (property && property->kind == texture) return std::nullopt;
    if (const auto* overridden = find_in(overrides_, name)) return overridden->first;
    if (is_visible(name)) {
        // A name may be saved twice, from shaders that gave it different types.
        const float* saved_number = find_in(material_.numbers, name);
        const Vec4* saved_color = find_in(material_.colors, name);
        if (saved_color && (!property || property->kind != number)) return *saved_color;
        if (saved_number && (!property || property->kind == number)) return Vec4(*saved_number);
    }
    if (!property) return std::nullopt;
    return property->kind == number ? Vec4(property->value.x) : property->value;
}

bool Properties::has_color(std::string_view name) const {
    const auto* overridden = find_in(overrides_, name);
    return overridden ? overridden->second : material_.colors.contains(name);
}

const SavedMaterial::TextureSlot* Properties::slot(std::string_view name) const {
    const ShaderProperty* property = declared(name);
    if (!is_visible(name) || (property && property->kind != ShaderProperty::Kind::texture)) return nullptr;
    return find_in(material_.textures, name);
}

std::optional<const SourceTexture*> Properties::find_texture(std::string_view name) const {
    const Library& library = context_.library;
    if (const ShaderProperty* property = declared(name); property && property->texture) {
        if (const Asset* asset = library.find(property->texture))
            return source_texture(context_, {asset, main_texture_id});
        context_.report.warn(Code::missing_asset, {material_.asset->source, material_.name},
                             fmt::format("no input holds its shader's texture {}", property->texture.text()));
        count_missing_texture(context_, property->texture.text());
        return nullptr;
    }
    const SavedMaterial::TextureSlot* saved = slot(name);
    if (!saved || Reference::of(saved->reference).is_null()) return std::nullopt;
    if (const auto key = library.follow(*saved->from, saved->reference, {material_.asset->source, material_.name}))
        return source_texture(context_, *key);
    const Guid guid = library.guid_of(*saved->from, saved->reference);
    count_missing_texture(context_, guid ? guid.text() : std::to_string(Reference::of(saved->reference).id));
    return nullptr;
}

std::optional<const SourceTexture*> Properties::texture(std::string_view name) {
    auto found = textures_.find(name);
    if (found == textures_.end()) found = textures_.emplace(name, find_texture(name)).first;
    return found->second;
}

void Properties::give_up(const SourceTexture* damaged) {
    for (auto& [name, source] : textures_)
        if (source == damaged) source = nullptr;
}

} // namespace unprefab
