#pragma once

#include "base/shading/graph.hpp"
#include "scene/material.hpp"

namespace unprefab {

/// One pass of a shader, as one material draws it.
struct ShadingPass {
    /// The materials of one variant share it.
    std::shared_ptr<const shading::Surface> surface;
    RenderState state;
    /// False where the blend ignores the alpha, as `Blend One One` does.
    bool uses_alpha = true;
    /// What the blend multiplies the colour by.
    float gain = 1;
};

/// A material as its shader's code computes it, for a destination that has shaders of its own.
struct Shading {
    /// What the material gives a parameter.
    struct Value {
        /// As the shader gets them: in a linear project, colours are linear.
        Vec4 numbers{0};
        /// The shader's default. For a texture, the colour that stands in for none.
        Vec4 usual{0};
        std::optional<Vec2> range;
        /// Of a texture, as it is imported. Its placement is a parameter of its own.
        TextureUse map;
        bool is_srgb = true;
        bool is_normal_map = false;
    };

    /// In the order in which they are drawn.
    std::vector<ShadingPass> passes;
    /// For each parameter that a pass uses.
    std::map<std::pair<std::string, shading::Parameter::Kind>, Value> values;
    /// The shader's file.
    SourceAsset source;
    /// No keyword is set, and the material has no say in the render state.
    bool is_plain_variant = true;
    /// The shader computes with sRGB values.
    bool is_gamma_space = false;
};

} // namespace unprefab
