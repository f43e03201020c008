#pragma once

#include "assets/shader/code/shader_code.hpp"

namespace unprefab::test {

/// A node's value at one made-up point. UV0 is (0.25, 0.75), the position (1, 2, 3), the normal +Z, the tangent +X and
/// the time 2. The object is doubled and moved 10 along X; the camera stands at (12, 4, 10) and looks along -Z. A texel
/// is (u, v, 0.25, 0.5), every parameter is 3, and the scene is 8 away and 0.4 bright.
std::vector<float> value_at_point(const shading::Graph& graph, shading::NodeId id);

/// The first pass of a shader that has the number _N, the texture _T and this in its SubShader.
shading::Surface surface_of(std::string_view sub_shader, const hlsl::Keywords& keywords = {});
/// Of a pass whose fragment function has this body, with `before` above it. `uv` is its parameter.
shading::Surface fragment_of(std::string_view body, std::string_view before = {}, const hlsl::Keywords& keywords = {});
/// Red, green, blue and alpha.
std::vector<float> color_of(const shading::Surface& surface);

} // namespace unprefab::test
