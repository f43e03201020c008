#pragma once

#include "base/math.hpp"
#include "base/unity_version.hpp"
#include "formats/guid.hpp"
#include "formats/value.hpp"

#include <map>
#include <optional>
#include <set>
#include <vector>

namespace unprefab {

struct ShaderProperty {
    enum class Kind { number, color, vector, texture };

    Kind kind = Kind::number;
    /// What the Inspector calls it.
    std::string label;
    /// The default of a number (in x), colour or vector. For a texture, the colour that stands in for none.
    Vec4 value{1};
    /// An [HDR] colour, which is saved linear.
    bool is_hdr = false;
    /// A [Gamma] number or vector, which is saved as sRGB.
    bool is_gamma = false;
    /// No material can change it.
    bool is_fixed = false;
    /// The texture of a fixed one.
    Guid texture;
    /// The ends of a slider.
    std::optional<Vec2> range;
    /// It is a 2D texture, and no cubemap, array or volume.
    bool is_flat = true;
    /// A Shader Graph's texture may ignore its scale and offset.
    bool has_tiling = true;
};

/// A number of the render state, or the property that sets it.
struct StateValue {
    float number = 0;
    std::string property;
};

/// How a pass is drawn.
struct PassState {
    // UnityEngine.Rendering.BlendMode and CullMode
    static constexpr float blend_zero = 0;
    static constexpr float blend_one = 1;
    static constexpr float blend_source_alpha = 5;
    static constexpr float blend_one_minus_source_alpha = 10;
    static constexpr float cull_front = 1;
    static constexpr float cull_back = 2;
    // BlendOp, CompareFunction and ColorWriteMask
    static constexpr float blend_add = 0;
    static constexpr float blend_reverse_subtract = 2;
    static constexpr float less_or_equal = 4;
    static constexpr float all_channels = 15;

    StateValue source_blend{blend_one};
    StateValue destination_blend{blend_zero};
    StateValue cull{cull_back};
    StateValue blend_operation{blend_add};
    StateValue depth_write{1};
    StateValue depth_test{less_or_equal};
    /// No pass draws colour when it is 0.
    StateValue color_mask{all_channels};
    /// Keys and values in lower case.
    std::map<std::string, std::string> tags;
    bool uses_stencil = false;
};

/// The code of a CGPROGRAM or HLSLINCLUDE or the like, as a part of the shader's text.
struct CodeBlock {
    size_t offset = 0;
    size_t length = 0;
    uint32_t line = 0;
    bool is_cg = false;
};

/// A Pass, a UsePass or a surface shader.
struct ShaderPass : PassState {
    std::string name;
    /// Of a UsePass: a shader's name, a slash and the name of a pass.
    std::string used_pass;
    std::optional<CodeBlock> program;
    /// Those of its own SubShader.
    std::vector<CodeBlock> includes;
    size_t sub_shader = 0;
};

/// What a shader says of itself. The state is that of the pass which draws the surface.
struct Shader : PassState {
    std::string name;
    std::map<std::string, ShaderProperty, std::less<>> properties;
    /// Otherwise the state is only a default.
    bool has_pass = false;
    bool is_lit = true;
    /// The shader discards pixels whatever the material's keywords.
    bool clips = false;
    bool reads_vertex_colors = false;
    /// The shader knows the keyword _EMISSION.
    bool has_emission_keyword = false;

    // Only ShaderLab text gives these.
    std::vector<ShaderPass> passes;
    /// The blocks that all its programs start with.
    std::vector<CodeBlock> includes;
    std::string fallback;
    /// Those that its pragmas declare.
    std::set<std::string, std::less<>> keywords;
    /// The textures that a GrabPass fills with the screen.
    std::set<std::string, std::less<>> grabbed_textures;
};

/// ShaderLab: a project's .shader file, or the m_Script of a build before Unity 5.5. Throws Error.
Shader parse_shader(std::string_view text);

/// The fields of a built Shader object. Throws Error.
Shader read_built_shader(Value fields, UnityVersion version);

/// The colour of a default texture, such as "black" or "bump".
Vec4 default_texture_color(std::string_view name);

/// Whether a pass with this LightMode tag, in lower case, draws something other than the surface's colour.
bool is_side_pass(std::string_view light_mode);

} // namespace unprefab
