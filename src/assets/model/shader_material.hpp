#pragma once

#include "assets/model/imported_scene.hpp"
#include "assets/model/object_list.hpp"

#include <map>
#include <tuple>

namespace unprefab {

/// Makes Materials of a model's ShaderMaterials, and adds each of their embedded textures to the model once.
class ShaderMaterials {
public:
    explicit ShaderMaterials(const ImportContext& context) : context_(context) {}

    Value fields(std::string_view name, const ShaderMaterial& material);

private:
    Value reference_to(const ShaderMaterial::Texture& texture);

    const ImportContext& context_;
    std::map<std::tuple<std::string, ShaderMaterial::Texture::Use, int, int, int>, Value> textures_;
};

} // namespace unprefab
