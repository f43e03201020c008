// Edges and slots.
#include "assets/shader/graph/graph_walker.hpp"

#include "assets/shader/graph/saved_values.hpp"
#include "base/error.hpp"

#include <algorithm>

namespace unprefab {

int slot_width(std::string_view type) {
    constexpr std::pair<std::string_view, int> widths[] = {
        {"Vector1", 1},   {"Boolean", 1},       {"Vector2", 2}, {"UV", 2},          {"ColorRGBA", 4},
        {"ColorRGB", 3},  {"Vector3", 3},       {"Normal", 3},  {"Position", 3},    {"Tangent", 3},
        {"Bitangent", 3}, {"ViewDirection", 3}, {"Vector4", 4}, {"VertexColor", 4}, {"ScreenPosition", 4}};
    for (const auto& [prefix, width] : widths)
        if (type.starts_with(prefix)) return width;
    return 0;
}

GraphWalker::Shared::Shared(const ShaderGraph& shader_graph, const ShaderVariant& shader_variant)
    : graph(shader_graph), variant(shader_variant),
      preprocessor(&hlsl::UnityLibrary::get().macros(), variant.keywords, graph.files_.find_include),
      runner({graph.shader_, preprocessor, program, variant.is_gamma_space, {&sources.emplace_back(graph.path_, "")}}) {
    for (const std::string& keyword : variant.keywords) preprocessor.macros.define(keyword);
}

GraphWalker::GraphWalker(Shared& shared, const GraphFile& file, std::map<std::string_view, Operand> arguments)
    : shared_(shared), algebra_(shared.runner.algebra), file_(file), arguments_(std::move(arguments)) {}

const GraphFile::Socket* GraphWalker::source_of(std::string_view node_id, const GraphFile::Item& slot) const {
    const auto edge = file_.edges.find({node_id, slot.fields["m_Id"].integer()});
    return edge != file_.edges.end() && file_.nodes.contains(edge->second.first) ? &edge->second : nullptr;
}

/// As Shader Graph does it, a fourth channel that is added is 1.
hlsl::Operand GraphWalker::widened(const Operand& value, int width) {
    if (width == 0 || value.kind != Operand::Kind::numbers) return value;
    const shading::NodeId node = algebra_.numbers_of(value);
    const bool adds_fourth = width == 4 && algebra_.width(node) > 1 && algebra_.width(node) < 4;
    return Operand(adds_fourth ? algebra_.compose({algebra_.resized(node, 3), algebra_.number(1)})
                               : algebra_.resized(node, width));
}

hlsl::Operand GraphWalker::color(Vec4 saved, bool is_hdr) {
    const bool is_kept = is_hdr || shared_.variant.is_gamma_space;
    return Operand(algebra_.constant(is_kept ? saved : Vec4(srgb_to_linear(Vec3(saved)), saved.a), 4));
}

hlsl::Operand GraphWalker::fixed_texture(Value saved) {
    const Guid guid = saved_graph::texture_guid(saved);
    return Operand::texture(guid ? std::string_view(*shared_.names.insert(guid.text()).first) : std::string_view());
}

/// An array: whether it steps and the numbers of keys, the colours with their times, and the alphas with theirs.
hlsl::Operand GraphWalker::gradient(Value saved) {
    constexpr int64_t most_keys = 8;
    constexpr float last_time = 65535;
    Operands colors;
    Operands alphas;
    const auto add = [&](Operands& keys, Vec4 key) {
        if (std::ssize(keys) < most_keys) keys.emplace_back(algebra_.constant(key, 4));
    };
    for (const Value key : saved["m_SerializableColorKeys"]) add(colors, saved_graph::vector_of(key));
    for (const Value key : saved["m_SerializableAlphaKeys"]) add(alphas, saved_graph::vector_of(key));
    for (int64_t i = 0; i < most_keys; ++i) {
        const Vec4 key = saved_graph::vector_of(saved[fmt::format("key{}", i)]);
        if (i < saved["m_NumColorKeys"].integer())
            add(colors, {Vec3(key), saved[fmt::format("ctime{}", i)].real() / last_time});
        if (i < saved["m_NumAlphaKeys"].integer())
            add(alphas, {key.a, saved[fmt::format("atime{}", i)].real() / last_time, 0, 0});
    }
    const Vec4 head(saved["m_SerializableMode"].or_else(saved["m_Mode"]).integer() == 1, colors.size(), alphas.size(),
                    0);
    return {Operand::Kind::array,
            {Operand(algebra_.constant(head, 3)),
             {Operand::Kind::array, std::move(colors)},
             {Operand::Kind::array, std::move(alphas)}}};
}

hlsl::Operand GraphWalker::matrix(Value saved) {
    Operands rows;
    for (int row = 0; row < 4; ++row) {
        Vec4 cells = saved_graph::vector_of(saved[fmt::format("m_Row{}", row)]);
        for (int column = 0; column < 4; ++column)
            cells[column] = saved[fmt::format("e{}{}", row, column)].real(cells[column]);
        rows.emplace_back(algebra_.constant(cells, 4));
    }
    return {Operand::Kind::matrix, std::move(rows)};
}

hlsl::Operand GraphWalker::unconnected(const GraphFile::Item& slot) {
    // Such a slot stands for one of these nodes, with the same setting.
    constexpr std::array<std::string_view, 3> bound_slots[] = {
        {"UVMaterialSlot", "UVNode", "m_Channel"},
        {"PositionMaterialSlot", "PositionNode", "m_Space"},
        {"NormalMaterialSlot", "NormalVectorNode", "m_Space"},
        {"TangentMaterialSlot", "TangentVectorNode", "m_Space"},
        {"BitangentMaterialSlot", "BitangentVectorNode", "m_Space"},
        {"ViewDirectionMaterialSlot", "ViewDirectionNode", "m_Space"},
        {"ScreenPositionMaterialSlot", "ScreenPositionNode", "m_ScreenSpaceType"},
        {"VertexColorMaterialSlot", "VertexColorNode", ""}};
    for (const auto& [type, node, setting] : bound_slots)
        if (slot.type == type)
            return shared_.runner.call(node, {Operand(algebra_.number(slot.fields[setting].real()))});
    const Value value = slot.fields["m_Value"];
    if (slot.type == "Texture2DInputMaterialSlot") return fixed_texture(slot.fields["m_Texture"]);
    if (slot.type == "GradientInputMaterialSlot") return gradient(value);
    if (slot.type.find("Matrix") != std::string_view::npos) return matrix(value);
    if (slot.type.starts_with("Color")) return color(saved_graph::vector_of(value), slot.fields["m_ColorMode"].flag());
    return Operand(algebra_.constant(saved_graph::vector_of(value), value.kind() == Value::Kind::map ? 4 : 1));
}

hlsl::Operand GraphWalker::input(std::string_view node_id, const GraphFile::Item& slot) {
    const GraphFile::Socket* source = source_of(node_id, slot);
    return widened(source ? output(*source) : unconnected(slot), slot_width(slot.type));
}

/// Dynamic slots take the narrowest width of the vectors that they are connected to.
GraphWalker::Operands GraphWalker::inputs_of(std::string_view id, const Node& node) {
    Operands inputs;
    int width = 1;
    for (const GraphFile::Item& slot : node.inputs) {
        const int own = algebra_.width(inputs.emplace_back(input(id, slot)).node);
        if (slot.type.starts_with("Dynamic") && source_of(id, slot) && own > 1)
            width = width == 1 ? own : std::min(width, own);
    }
    for (size_t i = 0; i < inputs.size(); ++i) {
        const bool is_connected_number = source_of(id, node.inputs[i]) && algebra_.width(inputs[i].node) == 1;
        if (node.inputs[i].type.starts_with("Dynamic") && !is_connected_number) inputs[i] = widened(inputs[i], width);
    }
    return inputs;
}

hlsl::Operand GraphWalker::output(const GraphFile::Socket& socket) {
    constexpr int deepest_node = 128;
    const Node& node = file_.nodes.at(socket.first);
    const auto [entry, is_new] = outputs_.try_emplace(socket.first);
    if (is_new) {
        algebra_.spend(1 + node.inputs.size() + node.outputs.size());
        if (++shared_.depth > deepest_node) fail(Code::limit_exceeded, "it chains more than {} nodes", deepest_node);
        entry->second = evaluate(socket.first, node);
        --shared_.depth;
    }
    const Operands& results = entry->second;
    if (results.empty()) return algebra_.not_understood("nodes feed each other in a circle");
    const auto slot = std::ranges::find(node.outputs, socket.second,
                                        [](const GraphFile::Item& item) { return item.fields["m_Id"].integer(); });
    if (slot == node.outputs.end()) return results.front();

    // A rule with one result gives its channels to the slots R, G, B and A.
    const std::string_view name = slot->fields["m_ShaderOutputName"].text();
    const size_t channel = name.size() == 1 ? std::string_view("RGBA").find(name) : std::string_view::npos;
    if (results.size() == 1 && channel != std::string_view::npos) {
        const shading::NodeId whole = algebra_.numbers_of(results.front());
        const bool has_channel = static_cast<int>(channel) < algebra_.width(whole) || algebra_.is_unknown(whole);
        return Operand(has_channel ? algebra_.channel(whole, static_cast<int>(channel)) : algebra_.number(0));
    }
    const auto index = static_cast<size_t>(slot - node.outputs.begin());
    if (index >= results.size() && results.size() > 1)
        return algebra_.not_understood(fmt::format("the output {} of a {} is not known", name, node.type));
    return widened(results[std::min(index, results.size() - 1)], slot_width(slot->type));
}

} // namespace unprefab
