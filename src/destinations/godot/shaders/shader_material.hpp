#pragma once

#include "destinations/godot/project.hpp"
#include "scene/material.hpp"

namespace unprefab::godot {

/// Of a ShaderMaterial for the material's `shading`, or else for its maps and factors. Its shaders are written, and a
/// further pass is a `next_pass`.
Properties shader_material(Project& project, const Material& material);

/// A parameter of a Track, in a ShaderMaterial.
struct UniformChannel {
    /// From the material, one for each pass that has it: such as `shader_parameter/_Color:r`.
    std::vector<std::string> paths;
    /// Godot wants it encoded as sRGB.
    bool is_srgb = false;
    /// The material's own, as the shader gets it.
    float value = 0;
};
UniformChannel uniform_channel(const Shading& shading, uint32_t parameter);

/// Among transparent materials.
int render_priority(const RenderState& state);

} // namespace unprefab::godot
