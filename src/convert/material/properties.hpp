#pragma once

#include "assets/saved_material.hpp"
#include "assets/shader/shader.hpp"
#include "convert/context.hpp"
#include "convert/material/term.hpp"

namespace unprefab {

/// A material's properties as its shader sees them. What a known shader does not declare is not there.
class Properties {
public:
    /// `shader` is null when only its name is known.
    Properties(Context& context, const SavedMaterial& material, const Shader* shader);

    const SavedMaterial& material() const { return material_; }
    const Shader* shader() const { return shader_; }
    const ShaderProperty* declared(std::string_view name) const;
    /// In a project in the gamma colour space, shaders get colours and textures as they are stored.
    bool is_gamma_space() const { return is_gamma_space_; }
    /// Of the shader's render state; nothing if its property is not there.
    std::optional<float> state(const StateValue& value) const;

    /// A number fills all four. A colour is as saved.
    std::optional<Vec4> value(std::string_view name) const;
    /// From now on it has this value, as if it were saved.
    void override(std::string_view name, Vec4 value, bool is_color) { overrides_[name] = {value, is_color}; }
    /// Whether it is saved as a colour or a vector.
    bool has_color(std::string_view name) const;
    const SavedMaterial::TextureSlot* slot(std::string_view name) const;
    /// Nothing for an empty slot, and null for a texture that cannot be had, which is reported once.
    std::optional<const SourceTexture*> texture(std::string_view name);
    /// From now on it counts as one that cannot be had.
    void give_up(const SourceTexture* damaged);

private:
    bool is_visible(std::string_view name) const;
    std::optional<const SourceTexture*> find_texture(std::string_view name) const;

    Context& context_;
    const SavedMaterial& material_;
    const Shader* shader_;
    bool is_gamma_space_;
    std::map<std::string_view, std::pair<Vec4, bool>> overrides_;
    std::map<std::string, std::optional<const SourceTexture*>, std::less<>> textures_;
};

} // namespace unprefab
