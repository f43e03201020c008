#pragma once

#include "convert/material/properties.hpp"
#include "convert/material/shader_lookup.hpp"
#include "scene/shading.hpp"

namespace unprefab {

/// What a shader's code or graph draws for one material.
struct ShaderPasses {
    /// In the order in which they are drawn. Empty if none could be read.
    std::vector<ShadingPass> passes;
    /// The one that draws the surface, and not an outline or the like.
    size_t main = 0;
    /// What is left out, and why there are no passes.
    std::set<std::string> notes;
    /// A shader of the table to which UsePass or Fallback leaves the drawing.
    std::string stand_in;
    /// As in Shading.
    bool is_plain_variant = true;
};

/// A file is parsed once for a run, and each of its variants evaluated once. The shader must have an `asset`.
ShaderPasses read_passes(Context& context, const FoundShader& shader, Properties& properties);

/// With the material's values, and with the images of its textures.
std::shared_ptr<const Shading> shading_of(Context& context, const FoundShader& shader, const ShaderPasses& passes,
                                          Properties& properties);

/// What its passes leave out, whichever values the parameters are given.
std::set<std::string> notes_of(const Shading& shading);

} // namespace unprefab
