#include "convert/extract/shaders.hpp"

#include "base/text.hpp"
#include "convert/context.hpp"

#include <algorithm>

namespace unprefab {
namespace {

// Unity's BlendMode, CullMode and CompareFunction as ShaderLab spells them. Spaces part the names.
constexpr std::string_view blend_words =
    "Zero One DstColor SrcColor OneMinusDstColor SrcAlpha OneMinusSrcColor DstAlpha "
    "OneMinusDstAlpha SrcAlphaSaturate OneMinusSrcAlpha";
constexpr std::string_view cull_words = "Off Front Back";
constexpr std::string_view compare_words = "Off Never Less Equal LEqual Greater NotEqual GEqual Always";

/// ShaderLab has no escapes, so what would end a text or a line becomes `_`.
std::string shader_lab_text(Value text) {
    std::string plain(text.text());
    std::ranges::replace_if(plain, [](unsigned char letter) { return letter == '"' || letter < ' '; }, '_');
    return plain;
}

std::string property_line(Value property) {
    enum Type : int64_t { color, vector, number, range, texture, integer };
    constexpr std::array flags{"HideInInspector", "PerRendererData", "NoScaleOffset", "Normal", "HDR", "Gamma"};
    constexpr std::array dimensions{"any", "any", "2D", "3D", "Cube", "2DArray", "CubeArray"};
    std::string line;
    for (const Value attribute : property["m_Attributes"]) line += fmt::format("[{}] ", shader_lab_text(attribute));
    for (size_t bit = 0; bit < flags.size(); ++bit)
        if (property["m_Flags"].integer() >> bit & 1) line += fmt::format("[{}] ", flags[bit]);
    line +=
        fmt::format("{} (\"{}\", ", shader_lab_text(property["m_Name"]), shader_lab_text(property["m_Description"]));

    const auto value = [&](int index) { return property[fmt::format("m_DefValue[{}]", index)].real(); };
    const Value image = property["m_DefTexture"];
    switch (const int64_t type = property["m_Type"].integer()) {
    case color:
    case vector:
        return line + fmt::format("{}) = ({}, {}, {}, {})", type == color ? "Color" : "Vector", value(0), value(1),
                                  value(2), value(3));
    case range: return line + fmt::format("Range({}, {})) = {}", value(1), value(2), value(0));
    case texture:
        return line +
               fmt::format("{}) = \"{}\" {{}}",
                           dimensions[std::clamp<int64_t>(image["m_TexDim"].integer(), 0, dimensions.size() - 1)],
                           shader_lab_text(image["m_DefaultName"]));
    default: return line + fmt::format("{}) = {}", type == integer ? "Integer" : "Float", value(0));
    }
}

/// The word for a value of the render state, or the property that sets it.
std::string state_word(Value state, std::string_view words) {
    const std::string property = shader_lab_text(state["name"].or_else(state["m_Name"]));
    if (!property.empty() && property != "<noninit>") return fmt::format("[{}]", property);
    const std::vector<std::string_view> names = split(words, ' ');
    const auto index = static_cast<uint64_t>(state["val"].integer());
    return std::string(names[index < names.size() ? index : 0]);
}

std::string tags_line(Value saved, std::string_view indent) {
    std::string tags;
    for (const auto& [key, tag] : saved["tags"].entries())
        tags += fmt::format("\"{}\" = \"{}\" ", shader_lab_text(key), shader_lab_text(tag));
    return tags.empty() ? tags : fmt::format("{}Tags {{ {}}}\n", indent, tags);
}

std::string pass_text(Value pass) {
    enum Type : int64_t { drawn, used, grab };
    constexpr std::string_view indent = "            ";
    if (pass["m_Type"].integer() == used)
        return fmt::format("        UsePass \"{}\"\n", shader_lab_text(pass["m_UseName"]));
    if (pass["m_Type"].integer() == grab)
        return fmt::format("        GrabPass {{ \"{}\" }}\n", shader_lab_text(pass["m_TextureName"]));
    const Value state = pass["m_State"];
    const Value blend = state["rtBlend0"];
    std::string text = "        Pass {\n";
    if (const std::string name = shader_lab_text(state["m_Name"]); !name.empty())
        text += fmt::format("{}Name \"{}\"\n", indent, name);
    text += tags_line(state["m_Tags"], indent);
    text += fmt::format("{}Blend {} {}, {} {}\n", indent, state_word(blend["srcBlend"], blend_words),
                        state_word(blend["destBlend"], blend_words), state_word(blend["srcBlendAlpha"], blend_words),
                        state_word(blend["destBlendAlpha"], blend_words));
    text += fmt::format("{}Cull {}\n", indent, state_word(state["culling"], cull_words));
    text += fmt::format("{}ZTest {}\n", indent, state_word(state["zTest"], compare_words));
    text += fmt::format("{}ZWrite {}\n", indent, state_word(state["zWrite"], "Off On"));
    return text + "        }\n";
}

std::string shader_outline(Value form) {
    std::string text = "// From a build, which holds a shader's programs only as compiled code. They are left out.\n";
    text += fmt::format("Shader \"{}\" {{\n    Properties {{\n", shader_lab_text(form["m_Name"]));
    for (const Value property : form["m_PropInfo"]["m_Props"])
        text += fmt::format("        {}\n", property_line(property));
    text += "    }\n";
    for (const Value sub_shader : form["m_SubShaders"]) {
        text += "    SubShader {\n" + tags_line(sub_shader["m_Tags"], "        ");
        for (const Value pass : sub_shader["m_Passes"]) text += pass_text(pass);
        text += "    }\n";
    }
    if (const std::string fallback = shader_lab_text(form["m_FallbackName"]); !fallback.empty())
        text += fmt::format("    Fallback \"{}\"\n", fallback);
    return text + "}\n";
}

} // namespace

std::string built_shader_name(const Library& library, ObjectKey key) {
    return std::string(library.read(key).fields["m_ParsedForm"]["m_Name"].text());
}

void write_shader(ExtractTask& task, const ExtractItem& item) {
    const Library& library = task.context.library;
    const Asset& asset = *item.key.asset;
    if (library.format(asset) == AssetFormat::other) {
        task.write(item, extension_of(asset.source), library.contents(asset));
        return;
    }
    const Object shader = library.read(item.key);
    if (const Value form = shader.fields["m_ParsedForm"]) {
        task.write(item, ".shader", as_bytes(shader_outline(form)));
        task.context.report.inform(Code::approximated, {asset.source, item.name},
                                   "a build holds no source of a shader, so only its properties, tags and the "
                                   "blend, cull and depth state of its passes are written");
        return;
    }
    // Before Unity 5.5 a build kept the text.
    const std::string_view text = shader.fields["m_Script"].text();
    if (text.empty()) fail(Code::not_converted, "the shader holds no text");
    task.write(item, ".shader", as_bytes(text));
}

} // namespace unprefab
