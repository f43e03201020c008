#include "assets/shader/shader.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace unprefab {
namespace {

ShaderProperty shader_property_of(Value saved) {
    using enum ShaderProperty::Kind;
    constexpr std::array kinds{color, vector, number, number, texture}; // SerializedPropertyType
    constexpr int64_t hdr_flag = 16;
    constexpr int64_t gamma_flag = 32;

    ShaderProperty property;
    const auto type = static_cast<uint64_t>(saved["m_Type"].integer());
    property.kind = type < kinds.size() ? kinds[type] : number;
    property.label = saved["m_Description"].text();
    property.is_hdr = (saved["m_Flags"].integer() & hdr_flag) != 0;
    property.is_gamma = (saved["m_Flags"].integer() & gamma_flag) != 0;
    property.value = {saved["m_DefValue[0]"].real(), saved["m_DefValue[1]"].real(), saved["m_DefValue[2]"].real(),
                      saved["m_DefValue[3]"].real()};
    if (property.kind == texture) property.value = default_texture_color(saved["m_DefTexture"]["m_DefaultName"].text());
    return property;
}

StateValue state_of(Value saved, float fallback) {
    const std::string_view property = saved["name"].or_else(saved["m_Name"]).text();
    return {saved["val"].real(fallback), std::string(property == "<noninit>" ? "" : property)};
}

void read_tags(Value saved, std::map<std::string, std::string>& tags) {
    for (const auto& [key, tag] : saved["tags"].entries()) tags[lower_case(key.text())] = lower_case(tag.text());
}

std::string light_mode_of(Value pass) {
    std::map<std::string, std::string> tags;
    read_tags(pass["m_State"]["m_Tags"], tags);
    return tags["lightmode"];
}

/// The first pass that draws colour, but not an outline's or a mask's if there is another.
Value surface_pass(Value passes) {
    Value outline;
    Value mask;
    for (const Value pass : passes) {
        const Value state = pass["m_State"];
        const StateValue color_mask = state_of(state["rtBlend0"]["colMask"], 1);
        const bool is_grab_or_use = pass["m_Type"].flag();
        if (is_grab_or_use || is_side_pass(light_mode_of(pass))) continue;
        if (color_mask.number == 0 && color_mask.property.empty()) {
            mask = pass;
            continue;
        }
        if (state["culling"]["val"].real() != Shader::cull_front) return pass;
        outline = outline.or_else(pass);
    }
    return outline.or_else(mask);
}

/// From 2021.3.10 on, this is told only inside the compiled programs.
bool binds_vertex_color(Value pass, UnityVersion version) {
    const int64_t color_channel = version && version < UnityVersion{2018} ? 2 : 3;
    for (const Value binding : pass["progVertex"]["m_SubPrograms"].at(0)["m_Channels"]["m_Channels"])
        if (binding["source"].integer(-1) == color_channel) return true;
    return false;
}

void read_pass(Value pass, UnityVersion version, Shader& shader) {
    const Value state = pass["m_State"];
    shader.has_pass = true;
    shader.source_blend = state_of(state["rtBlend0"]["srcBlend"], Shader::blend_one);
    shader.destination_blend = state_of(state["rtBlend0"]["destBlend"], Shader::blend_zero);
    shader.cull = state_of(state["culling"], Shader::cull_back);
    shader.blend_operation = state_of(state["rtBlend0"]["blendOp"], Shader::blend_add);
    shader.depth_write = state_of(state["zWrite"], 1);
    shader.depth_test = state_of(state["zTest"], Shader::less_or_equal);
    shader.color_mask = state_of(state["rtBlend0"]["colMask"], Shader::all_channels);
    shader.clips = state["alphaToMask"]["val"].flag();
    const std::string light_mode = light_mode_of(pass);
    shader.is_lit = !light_mode.empty() && light_mode != "always" && light_mode != "srpdefaultunlit";
    shader.is_lit &= shader.tags["universalmaterialtype"] != "unlit";
    shader.reads_vertex_colors = binds_vertex_color(pass, version);
    for (const auto& [name, index] : pass["m_NameIndices"].entries())
        shader.has_emission_keyword |= name.text() == "_EMISSION";
}

} // namespace

Vec4 default_texture_color(std::string_view name) {
    if (name == "black") return Vec4(0);
    if (name == "gray" || name == "grey") return Vec4(0.5F);
    if (name == "bump") return {0.5F, 0.5F, 1, 1};
    return Vec4(1);
}

bool is_side_pass(std::string_view light_mode) {
    constexpr std::array marks{"shadow",  "depth", "meta",    "forwardadd", "motion",
                               "prepass", "scene", "picking", "grab"};
    return std::ranges::any_of(marks, [&](const char* mark) { return light_mode.find(mark) != std::string::npos; });
}

Shader read_built_shader(Value fields, UnityVersion version) {
    const Value form = fields["m_ParsedForm"];
    if (!form) return parse_shader(fields["m_Script"].text());

    Shader shader;
    shader.name = form["m_Name"].text();
    for (const Value saved : form["m_PropInfo"]["m_Props"])
        shader.properties.emplace(saved["m_Name"].text(), shader_property_of(saved));
    for (const Value keyword : form["m_KeywordNames"]) shader.has_emission_keyword |= keyword.text() == "_EMISSION";
    const Value first = form["m_SubShaders"].at(0);
    read_tags(first["m_Tags"], shader.tags);
    if (const Value pass = surface_pass(first["m_Passes"])) read_pass(pass, version, shader);
    return shader;
}

} // namespace unprefab
