#include "convert/material/graph_formulas.hpp"

#include "assets/library.hpp"
#include "convert/material/graph_nodes.hpp"
#include "formats/json_reader.hpp"
#include "formats/value_math.hpp"

#include <algorithm>

namespace unprefab {
namespace {

using Kind = Formula::Kind;
using Item = GraphFile::Item;
using Node = GraphFile::Node;

/// What lies further from the output, or comes later, is unknown.
constexpr int deepest_node = 64;
constexpr int deepest_uv_node = 8;
constexpr int most_nodes = 10'000;
/// A node that an earlier output has reached costs no depth in the walk, but does on the stack of the evaluator.
constexpr int deepest_formula = 1024;

/// What flows along an edge.
struct Flow {
    FormulaPtr formula = make_formula(Kind::unknown);
    bool is_scalar = false;
    /// It comes from a colour or a texture.
    bool is_color = false;
};

/// Scale and offset as one vector, and the UV set.
struct UvFlow {
    FormulaPtr tiling = constant_formula({1, 1, 0, 0});
    int64_t set = 0;
};

/// The GUID in a text such as `{"texture": {"fileID": 2800000, "guid": "..."}}`.
Guid guid_in(Value serialized) {
    Arena arena;
    if (serialized.text().empty()) return {};
    return Guid::parse(read_json(serialized.text(), arena).at(0)["guid"].text()).value_or(Guid{});
}

Guid texture_guid(Value texture) {
    const Guid guid = guid_in(texture["m_SerializedTexture"]);
    return guid ? guid : Guid::parse(texture["m_Guid"].text()).value_or(Guid{});
}

Vec4 saved_vector(Value value) {
    if (value.kind() == Value::Kind::number) return Vec4(value.real());
    if (value["e00"]) return {value["e00"].real(), value["e01"].real(), value["e02"].real(), value["e03"].real()};
    return value["r"] ? color_of(value) : vec4_of(value);
}

FormulaPtr color_formula(Vec4 color, bool is_hdr) {
    return constant_formula(is_hdr ? color : Vec4(srgb_to_linear(Vec3(color)), color.a));
}

ShaderProperty property_of(const Item& variable) {
    using enum ShaderProperty::Kind;
    constexpr std::array default_textures{"white", "black", "grey", "bump", "grey", "white"};
    const Value fields = variable.fields;
    ShaderProperty property{vector, std::string(fields["m_Name"].text()), saved_vector(fields["m_Value"])};
    property.is_fixed = !fields["m_GeneratePropertyBlock"].flag(true);
    property.is_hdr = fields["m_ColorMode"].flag();
    if (fields["m_Value"].kind() == Value::Kind::number) property.kind = number;
    if (variable.type == "ColorShaderProperty") property.kind = color;
    if (variable.type.starts_with("Texture")) {
        property.kind = texture;
        const auto choice = static_cast<uint64_t>(fields["m_DefaultType"].integer());
        property.value = default_texture_color(default_textures[choice < default_textures.size() ? choice : 0]);
    }
    return property;
}

/// One use of a graph or sub-graph.
class Walker {
public:
    struct Shared {
        const Library& library;
        Shader& shader;
        std::map<Guid, std::unique_ptr<GraphFile>> sub_graphs;
        int nodes_left = most_nodes;
        int depth = 0;
    };

    Walker(Shared& shared, const GraphFile& graph) : shared_(shared), graph_(graph) {}

    /// By the properties' ids.
    std::map<std::string_view, Flow> variables;

    Flow input(std::string_view node_id, const Item& slot) {
        if (const GraphFile::Socket* source = source_of(node_id, slot)) return output(*source);
        if (slot.type == "Texture2DInputMaterialSlot") return fixed_texture(slot.fields["m_Texture"]);
        const Value value = slot.fields["m_Value"];
        if (slot.type == "ColorRGBMaterialSlot")
            return {color_formula(saved_vector(value), slot.fields["m_ColorMode"].flag())};
        return {constant_formula(saved_vector(value)), value.kind() == Value::Kind::number};
    }

private:
    const GraphFile::Socket* source_of(std::string_view node_id, const Item& slot) const {
        const auto edge = graph_.edges.find({node_id, slot.fields["m_Id"].integer()});
        return edge != graph_.edges.end() && graph_.nodes.contains(edge->second.first) ? &edge->second : nullptr;
    }

    Flow output(const GraphFile::Socket& socket) {
        // The entry is unknown while it is worked out, which ends a circle.
        const auto [entry, is_new] = known_.try_emplace(socket);
        if (!is_new || shared_.depth >= deepest_node || --shared_.nodes_left < 0) return entry->second;
        const Node& node = graph_.nodes.at(socket.first);
        ++shared_.depth;
        Flow flow = node.type == "SubGraphNode" ? sub_graph(socket, node) : evaluate(socket.first, node);
        --shared_.depth;
        if (flow.formula->depth > deepest_formula) return entry->second;
        for (const Item& slot : node.outputs) {
            if (slot.fields["m_Id"].integer() != socket.second || slot.type.starts_with("Dynamic")) continue;
            flow.is_scalar = slot.type == "Vector1MaterialSlot" || slot.type == "BooleanMaterialSlot";
            const std::string_view name = slot.fields["m_ShaderOutputName"].text();
            const size_t channel = name.size() == 1 ? std::string_view("RGBA").find(name) : std::string_view::npos;
            if (flow.is_scalar && node.type != "SubGraphNode" && channel != std::string_view::npos)
                flow.formula = make_formula(Kind::swizzle, {flow.formula}, std::string_view("rgba").substr(channel, 1));
        }
        return entry->second = flow;
    }

    Flow evaluate(std::string_view id, const Node& node) {
        const Value fields = node.fields;
        if (node.type == "PropertyNode") return variables[node.variable];
        if (node.type == "Texture2DAssetNode") return fixed_texture(fields["m_Texture"]);
        if (node.type == "ColorNode")
            return {color_formula(color_of(fields["m_Color"]["color"]), fields["m_Color"]["mode"].flag()), false, true};
        if (node.type == "SliderNode") return {constant_formula(Vec4(fields["m_Value"]["x"].real()))};
        if (node.type == "BooleanNode" || node.type == "IntegerNode")
            return {constant_formula(Vec4(fields["m_Value"].real()))};
        if (node.type.starts_with("SampleTexture2D") && node.inputs.size() >= 2) return sample(id, node);

        const std::vector<Flow> inputs = inputs_of(id, node);
        std::vector<FormulaPtr> formulas(inputs.size());
        std::ranges::transform(inputs, formulas.begin(), &Flow::formula);
        Flow flow{node_formula(graph_, node, formulas), std::ranges::all_of(inputs, &Flow::is_scalar),
                  std::ranges::any_of(inputs, &Flow::is_color)};
        return flow.formula ? flow : guess_from(inputs);
    }

    static Flow guess_from(const std::vector<Flow>& inputs) {
        const auto color = std::ranges::find_if(inputs, &Flow::is_color);
        return color == inputs.end() ? Flow() : Flow{make_formula(Kind::guess, {color->formula}), false, true};
    }

    std::vector<Flow> inputs_of(std::string_view id, const Node& node) {
        std::vector<Flow> inputs;
        std::vector<size_t> typed_in;
        bool is_scalar = true;
        for (const Item& slot : node.inputs) {
            inputs.push_back(input(id, slot));
            if (!slot.type.starts_with("Dynamic")) continue;
            if (source_of(id, slot))
                is_scalar &= inputs.back().is_scalar;
            else
                typed_in.push_back(inputs.size() - 1);
        }
        // A slot takes the width of what its fellows are connected to, and shows only so many of its numbers.
        for (const size_t i : typed_in)
            if (is_scalar) inputs[i] = {constant_formula(Vec4(inputs[i].formula->constant.x)), true};
        return inputs;
    }

    /// A texture that the graph itself names becomes a property that no material can change.
    Flow fixed_texture(Value saved) {
        const Guid guid = texture_guid(saved);
        if (!guid) return {constant_formula(Vec4(1))};
        shared_.shader.properties[guid.text()] = {
            .kind = ShaderProperty::Kind::texture, .is_fixed = true, .texture = guid};
        return {make_formula(Kind::property, {}, guid.text()), false, true};
    }

    Flow sample(std::string_view id, const Node& node) {
        Flow texture = input(id, node.inputs[0]);
        if (texture.formula->kind != Kind::property) return texture;
        const std::string& name = texture.formula->text;
        UvFlow uv = uv_input(id, node.inputs[1], 0).value_or(UvFlow());
        if (std::ranges::any_of(graph_.variables, [&](const auto& variable) {
                return variable.second.fields["useTilingAndOffset"].flag() &&
                       reference_name(variable.second.fields) == name;
            })) {
            uv.tiling = parse_formula("has(%1) ? %0 * %1.rgrg + %1 * rgba(0, 0, 1, 1) : %0",
                                      {uv.tiling, make_formula(Kind::tiling, {}, name)});
        }
        return {make_formula(Kind::placed, {uv.tiling, constant_formula(Vec4(uv.set))}, name), false, true};
    }

    /// Nothing when the slot is not fed by tiled UVs.
    std::optional<UvFlow> uv_input(std::string_view id, const Item& slot, int depth) {
        const GraphFile::Socket* source = source_of(id, slot);
        if (!source && slot.type == "UVMaterialSlot") return UvFlow{.set = slot.fields["m_Channel"].integer()};
        if (!source || depth > deepest_uv_node) return std::nullopt;
        const auto& [from, node] = *graph_.nodes.find(source->first);
        if (node.type == "UVNode") return UvFlow{.set = node.fields["m_OutputChannel"].integer()};
        if (node.type == "TilingAndOffsetNode" && node.inputs.size() == 3) {
            UvFlow uv = uv_input(from, node.inputs[0], depth + 1).value_or(UvFlow());
            uv.tiling =
                parse_formula("%0 * %1.rgrg + %2.rgrg * rgba(0, 0, 1, 1)",
                              {uv.tiling, input(from, node.inputs[1]).formula, input(from, node.inputs[2]).formula});
            return uv;
        }
        for (size_t i = 0; i < std::min<size_t>(node.inputs.size(), 2); ++i) {
            std::optional<UvFlow> uv = uv_input(from, node.inputs[i], depth + 1);
            if (uv && node.type == "MultiplyNode" && node.inputs.size() == 2)
                uv->tiling = parse_formula("%0 * %1.rgrg", {uv->tiling, input(from, node.inputs[1 - i]).formula});
            if (uv) return uv;
        }
        return std::nullopt;
    }

    Flow sub_graph(const GraphFile::Socket& socket, const Node& node) {
        const std::vector<Flow> inputs = inputs_of(socket.first, node);
        const Asset* asset = shared_.library.find(guid_in(node.fields["m_SerializedSubGraph"]));
        if (!asset) return guess_from(inputs);
        std::unique_ptr<GraphFile>& file = shared_.sub_graphs[asset->guid];
        if (!file) file = std::make_unique<GraphFile>(shared_.library.contents(*asset).text());

        std::map<std::string_view, Flow> by_guid;
        const Value slot_ids = node.fields["m_PropertyIds"];
        for (size_t i = 0; i < inputs.size(); ++i)
            for (size_t k = 0; k < slot_ids.size(); ++k)
                if (slot_ids.at(k).integer() == node.inputs[i].fields["m_Id"].integer())
                    by_guid[node.fields["m_PropertyGuids"].at(k).text()] = inputs[i];
        Walker inner(shared_, *file);
        for (const auto& [id, variable] : file->variables)
            inner.variables[id] = by_guid[variable.fields["m_Guid"]["m_GuidSerialized"].text()];
        for (const auto& [id, candidate] : file->nodes)
            for (const Item& slot : candidate.inputs)
                if (candidate.type == "SubGraphOutputNode" && slot.fields["m_Id"].integer() == socket.second)
                    return inner.input(id, slot);
        return guess_from(inputs);
    }

    Shared& shared_;
    const GraphFile& graph_;
    std::map<GraphFile::Socket, Flow> known_;
};

} // namespace

std::map<std::string, FormulaPtr, std::less<>> graph_formulas(const Library& library, const GraphFile& graph,
                                                              Shader& shader) {
    using enum ShaderProperty::Kind;
    Walker::Shared shared{library, shader};
    Walker walker(shared, graph);
    for (const auto& [id, variable] : graph.variables) {
        if (variable.type == "ShaderKeyword") continue;
        const ShaderProperty property = property_of(variable);
        const std::string_view saved_name = reference_name(variable.fields);
        const std::string name(saved_name.empty() ? id : saved_name);
        shader.properties[name] = property;
        FormulaPtr formula = make_formula(Kind::property, {}, name);
        // Graphs of Unity 2018.1 do not say under which name materials save it, so its default has to do.
        if (saved_name.empty()) formula = make_formula(Kind::guess, {formula});
        walker.variables[id] = {formula, property.kind == number, property.kind == color || property.kind == texture};
    }
    std::map<std::string, FormulaPtr, std::less<>> outputs;
    for (const auto& [id, node] : graph.nodes) {
        const bool is_surface_block = node.fields["m_SerializedDescriptor"].text().starts_with("SurfaceDescription");
        if (!is_surface_block && !node.type.ends_with("MasterNode")) continue;
        for (const Item& slot : node.inputs)
            outputs.emplace(slot.fields["m_ShaderOutputName"].text(), walker.input(id, slot).formula);
    }
    return outputs;
}

} // namespace unprefab
