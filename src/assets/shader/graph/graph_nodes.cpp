// Nodes: the call of their rules, and those that no rule can express.
#include "assets/shader/graph/graph_walker.hpp"
#include "assets/shader/graph/saved_values.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <ranges>

namespace unprefab {
namespace {

/// A rule's parameter such as `m_Conversion__from` names a field of the node, and a member of that.
Value setting_of(Value fields, std::string_view name) {
    const size_t inner = name.find("__");
    return inner == std::string_view::npos ? fields[name] : fields[name.substr(0, inner)][name.substr(inner + 2)];
}

std::string parameter_text(const GraphFile::Item& slot, std::string_view qualifier) {
    const int width = slot_width(slot.type);
    const std::string type = slot.type.starts_with("Boolean") ? "bool"
                             : width == 0                     ? "generic"
                                                              : fmt::format("float{}", width);
    std::string name(slot.fields["m_ShaderOutputName"].text());
    std::erase(name, ' ');
    return fmt::format("{}{} {},", qualifier, type, name);
}

} // namespace

GraphWalker::Operands GraphWalker::passed_over(const Node& node, const Operands& inputs, std::string why) {
    const shading::Note note = algebra_.note(std::move(why));
    const auto color = std::ranges::find_if(inputs, [&](const Operand& input) {
        return algebra_.width(input.node) >= 3 && algebra_.depends_on(input.node, shading::depends::on_texture);
    });
    const Operand result(color == inputs.end() ? algebra_.unknown(note) : algebra_.flawed(color->node, note));
    Operands results(std::max<size_t>(node.outputs.size(), 1), Operand(algebra_.unknown(note)));
    results.front() = result;
    return results;
}

hlsl::Operand GraphWalker::property(std::string_view id) {
    if (const auto argument = arguments_.find(id); argument != arguments_.end()) return argument->second;
    const auto found = file_.variables.find(id);
    if (found == file_.variables.end()) return algebra_.not_understood("a node's property is gone");
    const GraphFile::Item& variable = found->second;
    const Value value = variable.fields["m_Value"];
    if (variable.type == "GradientShaderProperty") return gradient(value);
    if (variable.type.starts_with("Matrix")) return matrix(value);
    if (&file_ != &shared_.graph.file_) return Operand(algebra_.constant(saved_graph::vector_of(value), 4));
    const std::string_view name = saved_graph::reference_name(variable.fields);
    Operand result = shared_.runner.global(name.empty() ? id : name);
    if (name.empty() && result.kind == Operand::Kind::numbers)
        result.node = algebra_.flawed(
            result.node, algebra_.note("the graph does not say under which names materials save its properties"));
    return result;
}

/// A switch has its inputs On and Off, and a list one for each entry.
hlsl::Operand GraphWalker::keyword_choice(Value keyword, const Operands& inputs) {
    const std::string_view name = saved_graph::reference_name(keyword);
    const hlsl::Keywords& set = shared_.variant.keywords;
    if (!keyword["m_KeywordType"].flag()) return set.contains(name) ? inputs.front() : inputs.back();
    for (size_t i = 0; i < inputs.size(); ++i)
        if (set.contains(fmt::format("{}_{}", name, keyword["m_Entries"].at(i)["referenceName"].text())))
            return inputs[i];
    return inputs.front();
}

hlsl::Operand GraphWalker::swizzle(Value fields, const Operand& value) {
    if (const std::string_view mask = fields["convertedMask"].or_else(fields["_maskInput"]).text(); !mask.empty())
        return algebra_.member(value, lower_case(mask));
    std::vector<int> channels;
    for (const std::string_view name : {"m_RedChannel", "m_GreenChannel", "m_BlueChannel", "m_AlphaChannel"})
        channels.push_back(static_cast<int>(fields[name].integer() & 3));
    return Operand(algebra_.swizzle(algebra_.numbers_of(value), channels));
}

std::optional<hlsl::Operand> GraphWalker::own_node(const Node& node, const Operands& inputs) {
    const Value fields = node.fields;
    if (node.type == "PropertyNode") return property(node.variable);
    if (node.type == "Texture2DAssetNode") return fixed_texture(fields["m_Texture"]);
    if (node.type == "ColorNode")
        return color(saved_graph::vector_of(fields["m_Color"]["color"]), fields["m_Color"]["mode"].flag());
    if (node.type == "GradientNode") return gradient(fields);
    if (fields["m_Row0"]) return matrix(fields);
    if (inputs.empty()) return std::nullopt;
    if (node.type == "SwizzleNode") return swizzle(fields, inputs.front());
    if (node.type == "MultiplyNode" && inputs.size() == 2 && (inputs[0].parts || inputs[1].parts))
        return algebra_.product(inputs[0], inputs[1]);
    if (const auto keyword = file_.variables.find(node.variable); keyword != file_.variables.end())
        return keyword_choice(keyword->second.fields, inputs);
    return std::nullopt;
}

/// The rule's result is the first output, and its `out` parameters are the others.
GraphWalker::Operands GraphWalker::call_rule(const hlsl::Function& rule, const Node& node, const Operands& inputs) {
    Operands arguments;
    size_t next_input = 0;
    for (const hlsl::Variable& parameter : rule.parameters) {
        Operand argument(algebra_.number(parameter.initial ? static_cast<float>(parameter.initial->number) : 0));
        if (!parameter.name.starts_with("m_")) {
            if (!parameter.is_out && next_input < inputs.size()) argument = inputs[next_input++];
        } else if (const Value setting = setting_of(node.fields, parameter.name)) {
            argument = Operand(algebra_.constant(saved_graph::vector_of(setting), 4));
        }
        arguments.push_back(std::move(argument));
    }
    Operands results{shared_.runner.call(rule, arguments)};
    for (size_t i = 0; i < arguments.size(); ++i)
        if (rule.parameters[i].is_out) results.push_back(arguments[i]);
    // A graph has no whole numbers.
    for (Operand& result : results) result.scalar = hlsl::Scalar::real;
    if (results.front().kind == Operand::Kind::numbers && node.type.ends_with("Node"))
        algebra_.name(results.front().node, node.type.substr(0, node.type.size() - 4));
    return results;
}

GraphWalker::Operands GraphWalker::sub_graph(const Node& node, const Operands& inputs) {
    const auto found = shared_.graph.sub_graphs_.find(saved_graph::guid_in(node.fields["m_SerializedSubGraph"]));
    if (found == shared_.graph.sub_graphs_.end() || !found->second)
        return passed_over(node, inputs, fmt::format("no input holds the sub-graph {}", node.fields["m_Name"].text()));
    const GraphFile& file = *found->second;
    const Value slot_ids = node.fields["m_PropertyIds"];
    algebra_.spend(file.nodes.size() + file.variables.size() + inputs.size() * slot_ids.size());
    std::map<std::string_view, Operand> by_guid;
    for (size_t i = 0; i < inputs.size(); ++i)
        for (size_t k = 0; k < slot_ids.size(); ++k)
            if (slot_ids.at(k).integer() == node.inputs[i].fields["m_Id"].integer())
                by_guid[node.fields["m_PropertyGuids"].at(k).text()] = inputs[i];
    std::map<std::string_view, Operand> arguments;
    for (const auto& [id, variable] : file.variables)
        if (const auto given = by_guid.find(variable.fields["m_Guid"]["m_GuidSerialized"].text());
            given != by_guid.end())
            arguments.emplace(id, given->second);

    GraphWalker inner(shared_, file, std::move(arguments));
    Operands results(std::max<size_t>(node.outputs.size(), 1), algebra_.not_understood("a sub-graph lacks an output"));
    for (const auto& [id, end] : file.nodes) {
        if (end.type != "SubGraphOutputNode") continue;
        algebra_.spend(end.inputs.size() * node.outputs.size());
        for (const GraphFile::Item& slot : end.inputs)
            for (size_t i = 0; i < results.size(); ++i)
                if (node.outputs.empty() || slot.fields["m_Id"].integer() == node.outputs[i].fields["m_Id"].integer())
                    results[i] = inner.input(id, slot);
    }
    return results;
}

void GraphWalker::add_code(const std::string& name, std::string text) {
    if (!shared_.included.insert(text).second) return;
    shared_.preprocessor.tokens.clear();
    shared_.preprocessor.read(shared_.sources.emplace_back(name, std::move(text)));
    parse_program(shared_.preprocessor.tokens, &hlsl::UnityLibrary::get().program(), shared_.program);
}

GraphWalker::Operands GraphWalker::custom_function(const Node& node, Operands inputs) {
    const std::string_view own_name = node.fields["m_FunctionName"].text();
    const ShaderGraph& graph = shared_.graph;
    std::string name = fmt::format("{}_float", own_name);
    if (node.fields["m_SourceType"].flag()) {
        std::string parameters;
        for (const GraphFile::Item& slot : node.inputs) parameters += parameter_text(slot, "");
        for (const GraphFile::Item& slot : node.outputs) parameters += parameter_text(slot, "out ");
        add_code(fmt::format("{}, function {}", graph.path_, own_name),
                 fmt::format("void {}({}) {{ {}\n}}", name, parameters, node.fields["m_FunctionBody"].text()));
    } else {
        const std::string_view source = node.fields["m_FunctionSource"].text();
        const std::optional<Guid> guid = Guid::parse(source);
        add_code(graph.path_, fmt::format("#include \"{}\"", guid && graph.files_.path_of ? graph.files_.path_of(*guid)
                                                                                          : std::string(source)));
        if (!shared_.program.functions.contains(name)) name = fmt::format("{}_half", own_name);
    }
    const auto overloads = shared_.program.functions.find(name);
    const size_t first_output = inputs.size();
    if (overloads != shared_.program.functions.end() && !node.outputs.empty())
        for (const hlsl::Function& function : std::views::reverse(overloads->second)) {
            if (function.parameters.size() != first_output + node.outputs.size()) continue;
            inputs.resize(function.parameters.size(), Operand(algebra_.number(0)));
            shared_.runner.call(function, inputs);
            for (Operand& result : inputs) result.scalar = hlsl::Scalar::real;
            return {inputs.begin() + static_cast<ptrdiff_t>(first_output), inputs.end()};
        }
    return passed_over(node, inputs, fmt::format("no input holds the custom function {}", own_name));
}

GraphWalker::Operands GraphWalker::evaluate(std::string_view id, const Node& node) {
    Operands inputs = inputs_of(id, node);
    if (node.type == "SubGraphNode") return sub_graph(node, inputs);
    if (node.type == "CustomFunctionNode") return custom_function(node, std::move(inputs));
    if (const std::optional<Operand> result = own_node(node, inputs)) return {*result};
    const auto& rules = hlsl::UnityLibrary::get().program().functions;
    if (const auto rule = rules.find(node.type); rule != rules.end())
        return call_rule(rule->second.front(), node, inputs);
    return passed_over(node, inputs, fmt::format("the node {} is not known", node.type));
}

} // namespace unprefab
