#pragma once

#include "scene/mirror.hpp"
#include "scene/shading.hpp"

namespace unprefab::godot {

/// Cel shading for a pass: a node for the colour where no light falls, and the two parameters that set the border.
struct ToonLight {
    shading::NodeId shade_color = 0;
    shading::NodeId shift = 0;
    shading::NodeId toony = 0;
};

/// A .gdshader for one pass.
struct ShaderText {
    struct Uniform {
        std::string name;
        /// Among Shading::values.
        size_t index;
        shading::Parameter::Kind kind;
        const Shading::Value* value;
    };

    /// `title` is for the first comment.
    ShaderText(const Shading& shading, const ShadingPass& pass, std::string_view title, Mirror mirror,
               ToonLight toon = {});

    std::string text;
    std::vector<Uniform> uniforms;
    /// Its textures are sampled as they are by default, so its text does not depend on them.
    bool has_usual_samplers = true;
};

/// For each of the values, in their order.
std::vector<std::string> uniform_names(const Shading& shading);

} // namespace unprefab::godot
