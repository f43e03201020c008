#pragma once

#include "assets/model/shader_material.hpp"
#include "assets/model/texture_finder.hpp"

namespace unprefab {

/// Decides what stands in a renderer's material slots: the .meta's remap, a .mat found by name, or a Material that
/// it adds to the model.
class MaterialSlots {
public:
    explicit MaterialSlots(const ImportContext& context) : context_(context), textures_(context), shaded_(context) {}

    /// The m_Materials of a node that has a mesh.
    Value of(const ModelNode& node);

private:
    Value choose(const std::string& name, const ImportedMaterial* material);
    std::string file_stem(const std::string& name, const ImportedMaterial* material) const;
    const Asset* search(std::string_view stem) const;

    const ImportContext& context_;
    TextureFinder textures_;
    ShaderMaterials shaded_;
    /// Materials of one name, or of one identifier, are one material.
    std::map<std::string, Value> chosen_;
};

} // namespace unprefab
