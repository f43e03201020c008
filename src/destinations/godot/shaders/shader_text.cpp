#include "destinations/godot/shaders/shader_text.hpp"

#include "destinations/godot/shaders/function_writer.hpp"

#include <fmt/format.h>

namespace unprefab::godot {
namespace {

using ParameterKind = shading::Parameter::Kind;

/// In the order in which they need each other.
constexpr std::pair<std::string_view, std::string_view> helper_texts[] = {
    {"screen_texture", "uniform sampler2D screen_texture : hint_screen_texture, filter_linear, repeat_disable;\n"},
    {"depth_texture", "uniform sampler2D depth_texture : hint_depth_texture, filter_nearest, repeat_disable;\n"},
    {"object_position", "varying vec3 object_position;\n"},
    {"object_normal", "varying vec3 object_normal;\n"},
    {"object_tangent", "varying vec4 object_tangent;\n"},
    {"shade_ratio", "varying vec3 shade_ratio;\n"},
    {"flip_v", "// V runs upwards in Unity, and downwards in Godot.\nvec2 flip_v(vec2 at) {\n\treturn vec2(at.x, 1.0 - "
               "at.y);\n}\n"},
    {"mirrored", "// One of Godot's transforms, applied in Unity's space.\nvec3 mirrored(mat4 by, vec4 point) {\n"
                 "\treturn (by * (point * MIRROR)).xyz * MIRROR.xyz;\n}\n"},
    {"unpack_normal", "vec3 unpack_normal(vec2 stored) {\n\tvec2 slope = stored * 2.0 - 1.0;\n"
                      "\treturn vec3(slope, sqrt(max(1.0 - dot(slope, slope), 0.0)));\n}\n"},
    {"eye_depth_of",
     "float eye_depth_of(float stored, mat4 unprojection) {\n"
     "\tvec4 point = unprojection * vec4(0.0, 0.0, OUTPUT_IS_SRGB ? stored * 2.0 - 1.0 : stored, 1.0);\n"
     "\treturn -point.z / point.w;\n}\n"},
    {"to_gamma",
     "// The Unity project computes with sRGB values, as the Compatibility renderer does anyway.\n"
     "vec4 to_gamma(vec4 given) {\n\tvec3 encoded = max(1.055 * pow(abs(given.rgb), vec3(1.0 / 2.4)) - 0.055, 0.0);\n"
     "\treturn OUTPUT_IS_SRGB ? given : vec4(encoded, given.a);\n}\n"},
    {"from_gamma", "vec3 from_gamma(vec3 given) {\n"
                   "\treturn OUTPUT_IS_SRGB ? given : pow((max(given, 0.0) + 0.055) / 1.055, vec3(2.4));\n}\n"},
};

std::string render_modes(const ShadingPass& pass) {
    // In the order of BlendMode and CullMode.
    constexpr std::string_view blends[] = {"blend_mix", "blend_mix", "blend_premul_alpha",
                                           "blend_add", "blend_mul", "blend_sub"};
    constexpr std::string_view culls[] = {"cull_disabled", "cull_front", "cull_back"};
    const RenderState& state = pass.state;
    const shading::Surface& surface = *pass.surface;
    // Godot draws what reads the screen among the transparent things.
    const bool is_opaque = state.blend == BlendMode::opaque && state.draws_color &&
                           (surface.dependencies() & shading::depends::on_screen) == 0;
    std::string modes =
        fmt::format("{}, {}, depth_draw_{}", blends[static_cast<int>(state.blend)], culls[static_cast<int>(state.cull)],
                    !state.writes_depth ? "never"
                    : is_opaque         ? "opaque"
                                        : "always");
    if (state.depth_test != DepthTest::nearer)
        modes += state.depth_test == DepthTest::always ? ", depth_test_disabled" : ", depth_test_inverted";
    if (!surface.is_lit) modes += ", unshaded";
    if (surface.is_lit && !surface.has_highlights) modes += ", diffuse_lambert, specular_disabled";
    return modes;
}

/// Those that follow from how the texture is imported.
std::string sampler_hints(const Shading::Value& value, bool is_gamma_space) {
    const TextureUse& map = value.map;
    return fmt::format("{}, filter_{}{}, repeat_{}", value.is_srgb && !is_gamma_space ? ", source_color" : "",
                       map.filter == Filter::point ? "nearest" : "linear", map.has_mipmaps ? "_mipmap" : "",
                       map.wrap_u == Wrap::clamp && map.wrap_v == Wrap::clamp ? "disable" : "enable");
}

bool stands_for_normal_map(const Shading::Value& value) {
    return value.usual.b == 1 && value.usual.r == 0.5F;
}

std::string uniform_line(const ShaderText::Uniform& uniform, bool is_gamma_space) {
    const Shading::Value& value = *uniform.value;
    Vec4 usual = value.usual;
    switch (uniform.kind) {
    case ParameterKind::texture:
        return fmt::format("uniform sampler2D {} : {}{};\n", uniform.name,
                           stands_for_normal_map(value) ? "hint_normal"
                           : usual.a == 0               ? "hint_default_transparent"
                                                        : "hint_default_white",
                           sampler_hints(value, is_gamma_space));
    case ParameterKind::number: {
        const std::string range = !value.range
                                      ? ""
                                      : fmt::format(" : hint_range({}, {})", shader_constant(Vec4(value.range->x), 1),
                                                    shader_constant(Vec4(value.range->y), 1));
        return fmt::format("uniform float {}{} = {};\n", uniform.name, range, shader_constant(usual, 1));
    }
    case ParameterKind::color:
        for (int i = 0; i < 3 && !is_gamma_space; ++i) usual[i] = std::round(linear_to_srgb(usual[i]) * 1e4F) / 1e4F;
        return fmt::format("uniform vec4 {} : source_color = {};\n", uniform.name, shader_constant(usual, 4));
    default: return fmt::format("uniform vec4 {} = {};\n", uniform.name, shader_constant(usual, 4));
    }
}

/// Godot's materials are all of the metallic kind, so a bright specular colour makes a metal.
std::string reflection_lines(const FunctionWriter& writer, const shading::Surface& surface,
                             const std::string& specular) {
    std::string lines;
    if (surface.specular != 0)
        lines += fmt::format(
            "\tMETALLIC = smoothstep(0.1, 0.5, dot({0}, vec3(1.0 / 3.0)));\n\tALBEDO = mix(ALBEDO, {0}, METALLIC);\n",
            specular);
    else if (surface.metallic != 0)
        lines += fmt::format("\tMETALLIC = {};\n", writer.expression(surface.metallic));
    if (surface.smoothness != 0)
        lines += fmt::format("\tROUGHNESS = clamp(1.0 - {}, 0.0, 1.0);\n", writer.operand(surface.smoothness));
    if (!surface.has_highlights) lines += "\tSPECULAR = 0.0;\n";
    if (surface.occlusion != 0) lines += fmt::format("\tAO = {};\n", writer.expression(surface.occlusion));
    if (surface.normal != 0)
        lines += fmt::format("\tNORMAL_MAP = normalize({}) * 0.5 + 0.5;\n", writer.expression(surface.normal));
    return lines;
}

std::string fragment_body(ShaderScope& scope, const ShadingPass& pass, ToonLight toon) {
    const shading::Surface& surface = *pass.surface;
    const bool has_alpha = pass.state.blend != BlendMode::opaque && pass.uses_alpha;
    const bool is_drawn = pass.state.draws_color;
    const std::array outputs{surface.clip,
                             surface.color,
                             has_alpha ? surface.alpha : 0,
                             surface.emission,
                             surface.specular != 0 ? 0 : surface.metallic,
                             surface.specular,
                             surface.specular,
                             surface.smoothness,
                             surface.occlusion,
                             surface.normal,
                             toon.shade_color};
    const FunctionWriter writer(scope, false, std::span(outputs).first(is_drawn ? outputs.size() : 1));
    std::string lines = writer.statements;
    if (surface.clip != 0)
        lines += fmt::format("\tif ({} < 0.0) {{\n\t\tdiscard;\n\t}}\n", writer.operand(surface.clip));
    if (!is_drawn) return lines + "\tALPHA = 0.0;\n";

    const auto linear = [&](const std::string& color) {
        if (scope.is_gamma_space) scope.helpers.insert("from_gamma");
        return scope.is_gamma_space ? "from_gamma(" + color + ')' : color;
    };
    std::string color = pass.gain == 1 ? writer.expression(surface.color)
                                       : writer.operand(surface.color) + " * " + shader_constant(Vec4(pass.gain), 1);
    const std::string alpha = has_alpha ? fmt::format("clamp({}, 0.0, 1.0)", writer.expression(surface.alpha)) : "";
    const bool fades_to_white = has_alpha && pass.state.blend == BlendMode::multiply;
    if (fades_to_white) color = fmt::format("mix(vec3(1.0), {}, {})", color, alpha);
    lines += fmt::format("\tALBEDO = {};\n", linear(color));
    if (has_alpha && !fades_to_white) lines += fmt::format("\tALPHA = {};\n", alpha);
    if (surface.emission != 0) lines += fmt::format("\tEMISSION = {};\n", linear(writer.expression(surface.emission)));
    if (surface.is_lit)
        lines +=
            reflection_lines(writer, surface, surface.specular != 0 ? linear(writer.expression(surface.specular)) : "");
    if (toon.shade_color != 0) {
        scope.helpers.insert("shade_ratio");
        lines += fmt::format("\tshade_ratio = {} / max(ALBEDO, vec3(0.001));\n", writer.operand(toon.shade_color));
    }
    return lines;
}

/// After `fragment_body`, which tells what it must hand on.
std::string vertex_body(ShaderScope& scope, const shading::Surface& surface) {
    constexpr std::pair<std::string_view, std::string_view> varyings[] = {
        {"object_position", "VERTEX * MIRROR.xyz"},
        {"object_normal", "NORMAL * MIRROR.xyz"},
        {"object_tangent", "vec4(TANGENT, -sign(dot(cross(NORMAL, TANGENT), BINORMAL))) * MIRROR"}};
    std::string lines;
    for (const auto& [name, value] : varyings)
        if (scope.helpers.contains(name)) lines += fmt::format("\t{} = {};\n", name, value);
    const FunctionWriter writer(scope, true,
                                std::array{surface.position, surface.vertex_normal, surface.clip_position});
    lines += writer.statements;
    if (surface.position != 0) lines += fmt::format("\tVERTEX = {} * MIRROR.xyz;\n", writer.operand(surface.position));
    if (surface.vertex_normal != 0)
        lines += fmt::format("\tNORMAL = normalize({}) * MIRROR.xyz;\n", writer.expression(surface.vertex_normal));
    if (surface.clip_position != 0)
        lines += fmt::format("\tPOSITION = {};\n", writer.expression(surface.clip_position));
    if (!lines.empty()) scope.helpers.insert("MIRROR");
    return lines;
}

std::string toon_light(const ShaderScope& scope, ToonLight toon) {
    return fmt::format(
        "\nvoid light() {{\n"
        "\tfloat facing = dot(NORMAL, LIGHT) + {0};\n"
        "\tfloat lit = clamp(0.5 + 0.5 * facing / max(1.0 - {1}, 0.001), 0.0, 1.0);\n"
        "\tvec3 from_sun = mix(shade_ratio, vec3(1.0), lit * ATTENUATION);\n"
        "\tDIFFUSE_LIGHT += (LIGHT_IS_DIRECTIONAL ? from_sun : vec3(lit * ATTENUATION)) * LIGHT_COLOR / PI;\n}}\n",
        scope.uniforms[scope.graph[toon.shift].index], scope.uniforms[scope.graph[toon.toony].index]);
}

} // namespace

std::vector<std::string> uniform_names(const Shading& shading) {
    Identifiers identifiers;
    std::vector<std::string> names;
    names.reserve(shading.values.size());
    for (const auto& [key, value] : shading.values)
        names.push_back(identifiers.add(key.first + (key.second == ParameterKind::tiling       ? "_ST"
                                                     : key.second == ParameterKind::texel_size ? "_TexelSize"
                                                                                               : "")));
    return names;
}

ShaderText::ShaderText(const Shading& shading, const ShadingPass& pass, std::string_view title, Mirror mirror,
                       ToonLight toon) {
    const shading::Surface& surface = *pass.surface;
    ShaderScope scope{surface.graph, shading.is_gamma_space};
    const std::vector<std::string> names = uniform_names(shading);
    for (const std::string& name : names) scope.identifiers.add(name);
    std::string declarations;
    for (const shading::Parameter& parameter : surface.graph.parameters) {
        const auto found = shading.values.find({parameter.name, parameter.kind});
        scope.uniforms.emplace_back();
        if (found == shading.values.end()) continue;
        const auto index = static_cast<size_t>(std::distance(shading.values.begin(), found));
        const Shading::Value& value = found->second;
        scope.uniforms.back() = names[index];
        if (parameter.is_global) declarations += "// In Unity, a script sets this.\n";
        declarations += uniform_line(uniforms.emplace_back(Uniform{names[index], index, parameter.kind, &value}),
                                     shading.is_gamma_space);
        has_usual_samplers &= parameter.kind != ParameterKind::texture ||
                              sampler_hints(value, shading.is_gamma_space) ==
                                  sampler_hints({.is_srgb = !stands_for_normal_map(value)}, shading.is_gamma_space);
    }
    const std::string fragment = fragment_body(scope, pass, toon);
    const std::string vertex = vertex_body(scope, surface);

    text = shader_comment(title) + '\n';
    for (const shading::Note& omission : surface.omissions)
        text += shader_comment("Not as in Unity: " + omission.text()) + '\n';
    text += fmt::format("shader_type spatial;\nrender_mode {};\n", render_modes(pass));
    if (!declarations.empty()) text += '\n' + declarations;
    if (scope.helpers.contains("MIRROR"))
        text += fmt::format("\n// Between Unity's left-handed space, in which this shader computes, and "
                            "Godot's.\nconst vec4 MIRROR = {};\n",
                            shader_constant(Vec4(mirror(Vec3(1)), 1), 4));
    for (const auto& [name, helper] : helper_texts)
        if (scope.helpers.contains(name)) text.append("\n").append(helper);
    if (!vertex.empty()) text += fmt::format("\nvoid vertex() {{\n{}}}\n", vertex);
    text += fmt::format("\nvoid fragment() {{\n{}}}\n", fragment);
    if (toon.shade_color != 0) text += toon_light(scope, toon);
}

} // namespace unprefab::godot
