#pragma once

#include "convert/avatar/wardrobe/look.hpp"
#include "scene/expression.hpp"

namespace unprefab {

/// What a look does to the properties of one material of a renderer.
struct MaterialChanges {
    std::vector<Expression::ColorBind> colors;
    std::optional<Expression::UvBind> uv;
    /// The other properties that differ from what the material saves, with their values.
    std::map<std::string, Vec4> others;
};

MaterialChanges material_changes(const Stage& stage, const Look& look, Spot renderer, const Material& material);

/// A copy with the colours and the tiling.
std::shared_ptr<const Material> changed_material(const Material& material, const MaterialChanges& changes);

} // namespace unprefab
