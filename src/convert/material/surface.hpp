#pragma once

#include "convert/material/evaluator.hpp"
#include "convert/material/map_maker.hpp"

namespace unprefab {

/// What a shader makes of a material at time 0, as the table, its code or its graph says.
struct SurfaceTerms {
    RenderState state;
    bool is_unlit = false;
    Terms base;
    /// They multiply the base colour.
    bool uses_vertex_colors = false;
    bool is_gamma_space = false;
    float cutoff = 0.5F;

    // Only for a lit one.
    bool has_highlights = true;
    /// A colour, in place of `metallic`.
    Signal specular;
    Signal metallic;
    Signal smoothness;
    Signal occlusion;
    float occlusion_strength = 1;
    /// A normal map's texture times its strength or, for any other normal, its direction in tangent space.
    Term normal_map;
    std::optional<Terms> normal;
    Signal emission;
};

SurfaceTerms table_terms(Evaluator& evaluator);

struct LoweredSurface {
    /// All but the name, the source and the shader.
    Material material;
    /// What its factors and maps were made of, before any factor was cut off at 1.
    Terms base;
    Terms emission{0, 0, 0, 0};
};

LoweredSurface lower_surface(const SurfaceTerms& terms, MapMaker& maps);

/// What only a family of the table tells: toon shading, extras and losses.
void add_family_parts(Evaluator& evaluator, MapMaker& maps, Material& material);

/// Nothing unless the family has a shade colour.
std::optional<Toon> build_toon(Evaluator& evaluator, MapMaker& maps);

} // namespace unprefab
