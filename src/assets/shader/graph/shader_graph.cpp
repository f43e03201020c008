// What a graph declares, and how its blocks make a surface.
#include "assets/shader/graph/shader_graph.hpp"

#include "assets/shader/graph/graph_walker.hpp"
#include "assets/shader/graph/saved_values.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// What HDRP keeps in every material, whatever the graph says.
constexpr std::array hdrp_settings{"_SurfaceType", "_BlendMode", "_AlphaCutoffEnable", "_DoubleSidedEnable"};

const GraphFile::Item* find_target(const GraphFile& graph, std::string_view part_of_type) {
    for (const GraphFile::Item& target : graph.targets)
        if (target.type.find(part_of_type) != std::string_view::npos) return &target;
    return nullptr;
}

/// Calls `visit` with the node's id, the name and the slot of each input of the blocks or the master node.
template <class Visit>
void for_each_output(const GraphFile& graph, Visit visit) {
    for (const auto& [id, node] : graph.nodes)
        if (node.fields["m_SerializedDescriptor"] || node.type.ends_with("MasterNode"))
            for (const GraphFile::Item& slot : node.inputs) {
                const bool is_of_vertex = node.fields["m_SerializedDescriptor"].text().starts_with("Vertex");
                visit(id, fmt::format("{}{}", is_of_vertex ? "Vertex " : "", slot.fields["m_ShaderOutputName"].text()),
                      slot);
            }
}

/// A master node clips whenever its threshold is connected or above zero.
bool has_threshold(const GraphFile& graph) {
    bool found = false;
    for_each_output(graph, [&](std::string_view id, const std::string& name, const GraphFile::Item& slot) {
        found |= name == "AlphaClipThreshold" &&
                 (slot.fields["m_Value"].real() > 0 || graph.edges.contains({id, slot.fields["m_Id"].integer()}));
    });
    return found;
}

void declare_surface_settings(const GraphFile& graph, Shader& shader) {
    const auto declare = [&](const std::string& name, float value, bool is_fixed) {
        shader.properties.emplace(name, ShaderProperty{.value = Vec4(value), .is_fixed = is_fixed});
    };
    if (find_target(graph, "Sprite")) {
        declare("_Surface", 1, true);
        declare("_Cull", 0, true);
    }
    const GraphFile::Item* universal = find_target(graph, "UniversalTarget");
    const GraphFile::Item* built_in = universal ? nullptr : find_target(graph, "BuiltInTarget");
    const GraphFile::Item* master = find_target(graph, "MasterNode");
    const GraphFile::Item* target = universal ? universal : built_in ? built_in : master;
    if (!target || target->type.starts_with("HD")) {
        for (const char* name : hdrp_settings) declare(name, 0, false);
        return;
    }
    const Value fields = target->fields;
    const bool is_fixed = !fields["m_AllowMaterialOverride"].flag();
    const std::string prefix = built_in ? "_BUILTIN_" : "_";
    declare(prefix + "Surface", fields["m_SurfaceType"].real(), is_fixed);
    declare(prefix + "Blend", fields["m_AlphaMode"].real(), is_fixed);
    declare(prefix + "AlphaClip", fields["m_AlphaClip"].real(has_threshold(graph)), is_fixed);
    const float cull = fields["m_RenderFace"].real(fields["m_TwoSided"].flag() ? 0 : Shader::cull_back);
    declare(built_in ? "_BUILTIN_CullMode" : "_Cull", cull, is_fixed);
    const GraphFile::Item* lit = master ? master : find_target(graph, built_in ? "BuiltInLit" : "UniversalLit");
    if (lit) declare("_WorkflowMode", lit->fields["m_WorkflowMode"].or_else(lit->fields["m_Model"]).real(1), is_fixed);
}

ShaderProperty graph_property(const GraphFile::Item& variable) {
    using enum ShaderProperty::Kind;
    constexpr std::array default_textures{"white", "black", "grey", "bump", "grey", "white"};
    const Value fields = variable.fields;
    ShaderProperty property{vector, std::string(fields["m_Name"].text()), saved_graph::vector_of(fields["m_Value"])};
    property.is_fixed = !fields["m_GeneratePropertyBlock"].flag(true);
    property.is_hdr = fields["m_ColorMode"].flag();
    if (fields["m_Value"].kind() == Value::Kind::number) property.kind = number;
    if (fields["m_FloatType"].integer() == 1) property.range = Vec2(saved_graph::vector_of(fields["m_RangeValues"]));
    if (variable.type == "ColorShaderProperty") property.kind = color;
    if (variable.type.starts_with("Texture") || variable.type.starts_with("Cubemap")) {
        property.kind = texture;
        property.is_flat = variable.type == "Texture2DShaderProperty" || variable.type == "TextureShaderProperty";
        property.has_tiling = fields["useTilingAndOffset"].flag();
        const auto choice = static_cast<uint64_t>(fields["m_DefaultType"].integer());
        property.value = default_texture_color(default_textures[choice < default_textures.size() ? choice : 0]);
    }
    return property;
}

} // namespace

ShaderGraph::ShaderGraph(std::string path, std::string_view text, Files files)
    : path_(std::move(path)), files_(std::move(files)), file_(text) {
    shader_.name = fmt::format("{}/{}", file_.menu_path.empty() ? "Shader Graphs" : file_.menu_path, stem_of(path_));
    shader_.is_lit = !find_target(file_, "Unlit");
    for (const auto& [id, variable] : file_.variables) {
        const std::string_view name = saved_graph::reference_name(variable.fields);
        if (variable.type.ends_with("Property"))
            shader_.properties[std::string(name.empty() ? id : name)] = graph_property(variable);
    }
    declare_surface_settings(file_, shader_);
    declare_assets_of(file_, 0);
}

/// Its sub-graphs and keywords. A texture that the graph itself names becomes a property that no material can change.
void ShaderGraph::declare_assets_of(const GraphFile& file, int depth) {
    constexpr int deepest_sub_graph = 32;
    const auto declare_texture = [&](Value saved) {
        if (const Guid guid = saved_graph::texture_guid(saved))
            shader_.properties[guid.text()] = {
                .kind = ShaderProperty::Kind::texture, .is_fixed = true, .texture = guid, .has_tiling = false};
    };
    for (const auto& [id, variable] : file.variables) {
        if (variable.type != "ShaderKeyword") continue;
        const std::string_view name = saved_graph::reference_name(variable.fields);
        shader_.keywords.emplace(name);
        for (const Value entry : variable.fields["m_Entries"])
            shader_.keywords.insert(fmt::format("{}_{}", name, entry["referenceName"].text()));
    }
    for (const auto& [id, node] : file.nodes) {
        if (node.type == "Texture2DAssetNode") declare_texture(node.fields["m_Texture"]);
        for (const GraphFile::Item& slot : node.inputs)
            if (slot.type == "Texture2DInputMaterialSlot") declare_texture(slot.fields["m_Texture"]);
        if (node.type != "SubGraphNode" || !files_.path_of || depth >= deepest_sub_graph) continue;
        const Guid guid = saved_graph::guid_in(node.fields["m_SerializedSubGraph"]);
        const auto [entry, is_new] = sub_graphs_.try_emplace(guid);
        if (!is_new || files_.path_of(guid).empty()) continue;
        entry->second = std::make_unique<GraphFile>(files_.text_of(guid));
        declare_assets_of(*entry->second, depth + 1);
    }
}

shading::Surface ShaderGraph::read(const ShaderVariant& variant) const {
    using shading::NodeId;
    using shading::Op;
    GraphWalker::Shared shared(*this, variant);
    GraphWalker walker(shared, file_);
    hlsl::Algebra& algebra = shared.runner.algebra;
    // The slots have other names on master nodes.
    const auto output = [&](std::initializer_list<std::string_view> names, int width) {
        NodeId found = 0;
        for_each_output(file_, [&](std::string_view id, const std::string& name, const GraphFile::Item& slot) {
            if (found == 0 && std::ranges::count(names, name) != 0)
                found = algebra.resized(algebra.numbers_of(walker.input(id, slot)), width);
        });
        return found;
    };
    const auto unless = [](NodeId usual, NodeId value) { return value == usual ? 0 : value; };

    shading::Surface& surface = shared.runner.surface;
    NodeId color = output({"BaseColor", "Albedo", "Color"}, 3);
    if (color == 0) color = algebra.not_understood("the graph has no base colour").node;
    NodeId alpha = output({"Alpha"}, 1);
    const bool is_sprite = find_target(file_, "Sprite") != nullptr;
    if (alpha == 0) alpha = is_sprite ? algebra.channel(output({"Color"}, 4), 3) : algebra.number(1);
    if (const NodeId threshold = output({"AlphaClipThreshold"}, 1))
        shared.runner.call("clip", {hlsl::Operand(algebra.apply(Op::subtract, alpha, threshold))});
    surface.position = unless(algebra.input(shading::Input::position), output({"Vertex Position", "Position"}, 3));
    surface.vertex_normal = unless(algebra.input(shading::Input::normal), output({"Vertex Normal"}, 3));

    color = algebra.resized(color, 3);
    if (shader_.is_lit) {
        color = algebra.apply(Op::multiply, color, algebra.input(shading::Input::light));
        const NodeId specular =
            shader_.properties.contains("_WorkflowMode") && shader_.properties.at("_WorkflowMode").value.x == 0
                ? output({"Specular"}, 3)
                : 0;
        shared.runner.lit_surface = {output({"Metallic"}, 1), specular, output({"Smoothness"}, 1),
                                     output({"Occlusion"}, 1)};
        surface.has_highlights = !is_sprite;
        surface.normal = unless(algebra.constant({0, 0, 1, 0}, 3), output({"NormalTS", "Normal"}, 3));
        if (output({"NormalOS", "NormalWS"}, 3) != 0 && surface.normal == 0)
            shared.runner.omit("normals outside of tangent space are left out");
    }
    if (const NodeId emission = shader_.is_lit || find_target(file_, "HDUnlit") ? output({"Emission"}, 3) : 0)
        color = algebra.apply(Op::add, color, emission);
    NodeId drawn = algebra.compose({color, alpha});
    if (is_sprite) drawn = algebra.apply(Op::multiply, drawn, algebra.input(shading::Input::vertex_color));
    return shared.runner.finish(drawn);
}

} // namespace unprefab
