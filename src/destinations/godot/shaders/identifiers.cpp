#include "destinations/godot/shaders/identifiers.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace unprefab::godot {
namespace {

/// Keywords, functions, and the names that every written shader may use. Godot's variables are all in capitals.
constexpr std::string_view reserved_words =
    " abs acos acosh all any asin asinh atan atanh bitCount bitfieldExtract bitfieldInsert bitfieldReverse bool break"
    " bvec2 bvec3 bvec4 case ceil clamp const continue cos cosh cross dFdx dFdy default defined degrees determinant"
    " discard distance do dot else equal exp exp2 faceforward false findLSB findMSB flat float floor fma for fract"
    " fragment frexp fwidth global greaterThan greaterThanEqual group_uniforms highp if in inout instance"
    " instance_index int inverse inversesqrt isinf isnan ivec2 ivec3 ivec4 ldexp length lessThan lessThanEqual light"
    " log log2 lowp mat2 mat3 mat4 matrixCompMult max mediump min mix mod modf normalize not notEqual out outerProduct"
    " pow radians reflect refract render_mode return round roundEven sampler2D sampler2DArray sampler3D samplerCube"
    " shader_type sign sin sinh smooth smoothstep source_color sqrt stencil_mode step struct switch tan tanh"
    " texelFetch texture textureGather textureGrad textureLod textureProj textureSize transpose true trunc uint"
    " uniform uvec2 uvec3 uvec4 varying vec2 vec3 vec4 vertex void while"
    " depth_texture eye_depth_of flip_v from_gamma mirrored object_normal object_position object_tangent"
    " screen_texture shade_ratio to_gamma unpack_normal ";

bool is_lower_letter(char c) {
    return c >= 'a' && c <= 'z';
}

bool is_any_letter(char c) {
    return is_lower_letter(c) || (c >= 'A' && c <= 'Z');
}

} // namespace

std::string shader_identifier(std::string_view name) {
    constexpr size_t longest = 64;
    std::string safe;
    for (const char c : name.substr(0, longest)) {
        const char kept = is_any_letter(c) || (c >= '0' && c <= '9') ? c : '_';
        // GLSL keeps double underscores for itself.
        if (kept != '_' || !safe.ends_with('_')) safe += kept;
    }
    if (safe.empty() || safe == "_") return "value";
    if (safe[0] != '_' && !is_any_letter(safe[0])) return '_' + safe;
    const bool is_reserved = reserved_words.find(' ' + safe + ' ') != std::string_view::npos ||
                             safe.starts_with("hint_") || safe.starts_with("filter_") || safe.starts_with("repeat_") ||
                             safe.starts_with("gl_") || (safe[0] != '_' && std::ranges::none_of(safe, is_lower_letter));
    return is_reserved ? "own_" + safe : safe;
}

std::string Identifiers::add(std::string_view wanted) {
    std::string safe = shader_identifier(wanted);
    if (taken_.insert(safe).second) return safe;
    int& last = repeats_.try_emplace(safe, 1).first->second;
    std::string name;
    do name = fmt::format("{}{}{}", safe, safe.ends_with('_') ? "" : "_", ++last);
    while (!taken_.insert(name).second);
    return name;
}

} // namespace unprefab::godot
