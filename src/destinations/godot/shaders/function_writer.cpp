#include "destinations/godot/shaders/function_writer.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace unprefab::godot {
namespace {

using shading::NodeId;
using shading::Op;

std::string shader_type(int width) {
    return width == 1 ? "float" : fmt::format("vec{}", width);
}

std::string shader_number(float value) {
    std::string text = fmt::format("{}", std::isfinite(value) ? value : 0);
    if (text.find('.') == std::string::npos) text.insert(std::min(text.find('e'), text.size()), ".0");
    return text;
}

/// In the order of shading::Input.
constexpr std::string_view input_variables[] = {
    "uv",        "uv2",         "uv3",       "uv4",          "vertex_color",
    "position",  "normal",      "tangent",   "time",         "camera_position",
    "screen_uv", "screen_size", "eye_depth", "is_front_face"};

} // namespace

std::string shader_constant(Vec4 value, int width) {
    if (width == 1) return shader_number(value.x);
    std::string numbers = shader_number(value.x);
    bool are_alike = true;
    for (int i = 1; i < width; ++i) are_alike &= value[i] == value.x;
    for (int i = 1; i < width && !are_alike; ++i) numbers += ", " + shader_number(value[i]);
    return fmt::format("vec{}({})", width, numbers);
}

std::string shader_comment(std::string_view text) {
    std::string comment = "// ";
    for (const char c : text) comment += c >= ' ' && c <= '~' && c != '\\' && c != '"' ? c : '?';
    return comment;
}

FunctionWriter::FunctionWriter(ShaderScope& scope, bool is_vertex, std::span<const NodeId> outputs)
    : scope_(scope), graph_(scope.graph), is_vertex_(is_vertex), identifiers_(scope.identifiers),
      spellings_(graph_.nodes.size()) {
    std::vector<int> uses(graph_.nodes.size());
    for (const NodeId output : outputs) ++uses[output];
    for (size_t id = uses.size() - 1; id > 0; --id) {
        // A remainder spells its arguments twice.
        const int times = graph_.nodes[id].op == Op::remainder ? 2 : 1;
        if (uses[id] > 0)
            for (const NodeId argument : graph_.nodes[id].arguments) uses[argument] += times;
    }
    for (NodeId id = 1; id < uses.size(); ++id)
        if (uses[id] > 0) write(id, uses[id] > 1);
}

void FunctionWriter::write(NodeId id, bool is_shared) {
    constexpr size_t longest_inline = 80;
    constexpr size_t longest_repeated = 24;
    const shading::Node& node = graph_[id];
    Spelling& spelling = spellings_[id] = spell(node);
    const auto given = graph_.names.find(id);
    const bool is_noted = node.op == Op::unknown || node.op == Op::flawed;
    const bool is_simple = node.op == Op::constant || (node.op == Op::parameter && !spelling.text.ends_with(')')) ||
                           (node.op == Op::swizzle && spelling.text.size() <= longest_repeated &&
                            spelling.text.find('(') == std::string::npos);
    if (is_simple || (!is_shared && !is_noted && node.op != Op::input && given == graph_.names.end() &&
                      spelling.text.size() <= longest_inline))
        return;

    const std::string name = identifiers_.add(node.op == Op::input          ? input_variables[node.index]
                                              : given != graph_.names.end() ? std::string_view(given->second)
                                              : node.op == Op::sample       ? "texel"
                                              : spelling.is_truth           ? "holds"
                                                                            : "value");
    if (is_noted) statements += '\t' + shader_comment(graph_.notes[node.index].text()) + '\n';
    statements +=
        fmt::format("\t{} {} = {};\n", spelling.is_truth ? "bool" : shader_type(node.width), name, spelling.text);
    spelling = {name, Binding::whole, spelling.is_truth};
}

FunctionWriter::Spelling FunctionWriter::as_number(NodeId id) const {
    const Spelling& spelling = spellings_[id];
    return spelling.is_truth ? Spelling{fmt::format("float({})", spelling.text)} : spelling;
}

std::string FunctionWriter::within(NodeId id, Binding tightest) const {
    const Spelling spelling = as_number(id);
    return spelling.binding < tightest ? '(' + spelling.text + ')' : spelling.text;
}

std::string FunctionWriter::as_truth(NodeId id, Binding tightest) const {
    const Spelling spelling =
        spellings_[id].is_truth ? spellings_[id] : Spelling{within(id, Binding::sum) + " != 0.0", Binding::comparison};
    return spelling.binding < tightest ? '(' + spelling.text + ')' : spelling.text;
}

std::string FunctionWriter::widened(NodeId id, int width) const {
    return graph_[id].width == width ? expression(id) : fmt::format("vec{}({})", width, expression(id));
}

std::string FunctionWriter::helper(std::string_view name) {
    scope_.helpers.insert(name);
    return std::string(name);
}

FunctionWriter::Spelling FunctionWriter::input(shading::Input input) {
    using shading::Input;
    switch (input) {
    case Input::uv0: return {helper("flip_v") + "(UV)"};
    case Input::vertex_color: return {"COLOR"};
    case Input::position: return {is_vertex_ ? "VERTEX * " + helper("MIRROR") + ".xyz" : helper("object_position")};
    case Input::normal: return {is_vertex_ ? "NORMAL * " + helper("MIRROR") + ".xyz" : helper("object_normal")};
    case Input::tangent:
        return {is_vertex_ ? "vec4(TANGENT, -sign(dot(cross(NORMAL, TANGENT), BINORMAL))) * " + helper("MIRROR")
                           : helper("object_tangent")};
    case Input::time: return {"TIME"};
    case Input::camera_position: return {"INV_VIEW_MATRIX[3].xyz * " + helper("MIRROR") + ".xyz"};
    case Input::screen_position: return {is_vertex_ ? "vec2(0.5)" : helper("flip_v") + "(SCREEN_UV)"};
    case Input::screen_size: return {"VIEWPORT_SIZE"};
    case Input::eye_depth: return {is_vertex_ ? "-(MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).z" : "-VERTEX.z"};
    case Input::is_front_face: return {is_vertex_ ? "true" : "FRONT_FACING", Binding::whole, true};
    default: return {helper("flip_v") + "(UV2)"};
    }
}

FunctionWriter::Spelling FunctionWriter::transform(const shading::Node& node) {
    using shading::Space;
    const NodeId vector = node.arguments[0];
    const auto space = static_cast<Space>(node.index);
    if (space == Space::view_to_clip)
        return {"PROJECTION_MATRIX * " + within(vector, Binding::prefix), Binding::product};
    helper("MIRROR");
    if (space == Space::world_to_view) return {fmt::format("(VIEW_MATRIX * ({} * MIRROR)).xyz", operand(vector))};
    if (space == Space::view_to_world)
        return {fmt::format("(INV_VIEW_MATRIX * {}).xyz * MIRROR.xyz", within(vector, Binding::prefix)),
                Binding::product};
    const std::string_view matrix = space == Space::object_to_world   ? "MODEL_MATRIX"
                                    : space == Space::world_to_object ? "inverse(MODEL_MATRIX)"
                                                                      : "transpose(inverse(MODEL_MATRIX))";
    return {fmt::format("{}({}, {})", helper("mirrored"), matrix, expression(vector))};
}

FunctionWriter::Spelling FunctionWriter::read_texture(const shading::Node& node) {
    const std::string uv = fmt::format("{}({})", helper("flip_v"), expression(node.arguments[0]));
    if (node.op == Op::sample) {
        const std::string& texture = scope_.uniforms[node.index];
        if (!is_vertex_ && node.arguments[1] == 0) return {fmt::format("texture({}, {})", texture, uv)};
        return {fmt::format("textureLod({}, {}, {})", texture, uv,
                            node.arguments[1] == 0 ? "0.0" : expression(node.arguments[1]))};
    }
    if (is_vertex_) return {shader_constant(Vec4(1), node.width)};
    if (node.op == Op::scene_depth)
        return {fmt::format("{}(textureLod({}, {}, 0.0).r, INV_PROJECTION_MATRIX)", helper("eye_depth_of"),
                            helper("depth_texture"), uv)};
    const std::string color = fmt::format("textureLod({}, {}, 0.0)", helper("screen_texture"), uv);
    return {scope_.is_gamma_space ? fmt::format("{}({}).rgb", helper("to_gamma"), color) : color + ".rgb"};
}

FunctionWriter::Spelling FunctionWriter::logic(const shading::Node& node) const {
    const NodeId a = node.arguments[0];
    const NodeId b = node.arguments[1];
    const auto compared = [&](NodeId left, std::string_view sign, NodeId right) {
        return Spelling{fmt::format("{} {} {}", within(left, Binding::sum), sign, within(right, Binding::sum)),
                        Binding::comparison, true};
    };
    switch (node.op) {
    case Op::less: return compared(a, "<", b);
    case Op::equal: return compared(a, "==", b);
    case Op::both: return {as_truth(a, Binding::both) + " && " + as_truth(b, Binding::both), Binding::both, true};
    case Op::either:
        return {as_truth(a, Binding::either) + " || " + as_truth(b, Binding::either), Binding::either, true};
    default:
        if (!spellings_[a].is_truth) return {within(a, Binding::sum) + " == 0.0", Binding::comparison, true};
        return {'!' + as_truth(a, Binding::whole), Binding::prefix, true};
    }
}

FunctionWriter::Spelling FunctionWriter::function(const shading::Node& node) const {
    constexpr std::pair<Op, std::string_view> names[] = {{Op::dot, "dot"},
                                                         {Op::cross, "cross"},
                                                         {Op::length, "length"},
                                                         {Op::normalize, "normalize"},
                                                         {Op::absolute, "abs"},
                                                         {Op::floor, "floor"},
                                                         {Op::ceiling, "ceil"},
                                                         {Op::fraction, "fract"},
                                                         {Op::round, "roundEven"},
                                                         {Op::truncate, "trunc"},
                                                         {Op::sign, "sign"},
                                                         {Op::square_root, "sqrt"},
                                                         {Op::exponential, "exp"},
                                                         {Op::logarithm, "log"},
                                                         {Op::sine, "sin"},
                                                         {Op::cosine, "cos"},
                                                         {Op::tangent, "tan"},
                                                         {Op::arcsine, "asin"},
                                                         {Op::arccosine, "acos"},
                                                         {Op::arctangent, "atan"},
                                                         {Op::derivative_x, "dFdx"},
                                                         {Op::derivative_y, "dFdy"},
                                                         {Op::minimum, "min"},
                                                         {Op::maximum, "max"},
                                                         {Op::arctangent2, "atan"},
                                                         {Op::step, "step"},
                                                         {Op::mix, "mix"},
                                                         {Op::clamp, "clamp"},
                                                         {Op::smoothstep, "smoothstep"}};
    std::string text(std::ranges::find(names, node.op, &std::pair<Op, std::string_view>::first)->second);
    for (size_t i = 0; i < 3 && node.arguments[i] != 0; ++i) {
        const bool keeps_width = !is_per_channel(node.op) || (node.op == Op::mix && i == 2);
        text += (i == 0 ? "(" : ", ") +
                (keeps_width ? expression(node.arguments[i]) : widened(node.arguments[i], node.width));
    }
    return {text + ')'};
}

FunctionWriter::Spelling FunctionWriter::spell(const shading::Node& node) {
    const NodeId a = node.arguments[0];
    const NodeId b = node.arguments[1];
    const auto infix = [&](std::string_view sign, Binding binding) {
        const auto tighter = static_cast<Binding>(static_cast<int>(binding) + 1);
        return Spelling{fmt::format("{} {} {}", within(a, binding), sign, within(b, tighter)), binding};
    };
    switch (node.op) {
    case Op::constant:
        return {shader_constant(node.value, node.width),
                node.width == 1 && node.value.x < 0 ? Binding::prefix : Binding::whole};
    case Op::parameter: {
        const bool is_encoded =
            scope_.is_gamma_space && graph_.parameters[node.index].kind == shading::Parameter::Kind::color;
        return {is_encoded ? fmt::format("{}({})", helper("to_gamma"), scope_.uniforms[node.index])
                           : scope_.uniforms[node.index]};
    }
    case Op::input: return input(static_cast<shading::Input>(node.index));
    case Op::unknown: return {shader_constant(Vec4(1), node.width)};
    case Op::flawed: return spellings_[a];
    case Op::swizzle: {
        if (graph_[a].width == 1) return {widened(a, node.width)};
        const bool is_color = (graph_[a].dependencies & shading::depends::on_texture) != 0 ||
                              (graph_[a].op == Op::parameter &&
                               graph_.parameters[graph_[a].index].kind == shading::Parameter::Kind::color);
        std::string text = within(a, Binding::whole) + '.';
        for (int i = 0; i < node.width; ++i) text += (is_color ? "rgba" : "xyzw")[node.swizzled(i)];
        return {text};
    }
    case Op::compose: {
        std::string text = shader_type(node.width);
        for (size_t i = 0; i < 4 && node.arguments[i] != 0; ++i)
            text += (i == 0 ? "(" : ", ") + expression(node.arguments[i]);
        return {text + ')'};
    }
    case Op::sample:
    case Op::scene_color:
    case Op::scene_depth: return read_texture(node);
    case Op::transform: return transform(node);
    case Op::unpack_normal: return {fmt::format("{}({})", helper("unpack_normal"), expression(a))};
    case Op::negate: return {'-' + within(a, Binding::whole), Binding::prefix};
    case Op::saturate: return {fmt::format("clamp({}, 0.0, 1.0)", expression(a))};
    case Op::srgb_to_linear:
        return {fmt::format("pow((max({}, 0.0) + 0.055) / 1.055, {})", expression(a),
                            shader_constant(Vec4(2.4F), node.width))};
    case Op::add: return infix("+", Binding::sum);
    case Op::subtract: return infix("-", Binding::sum);
    case Op::multiply: return infix("*", Binding::product);
    case Op::divide: return infix("/", Binding::product);
    case Op::remainder:
        return {fmt::format("{0} - {1} * trunc({0} / {1})", within(a, Binding::prefix), within(b, Binding::prefix)),
                Binding::sum};
    case Op::power: return {fmt::format("pow(abs({}), {})", widened(a, node.width), widened(b, node.width))};
    case Op::select: {
        const auto side = [&](NodeId id) {
            return graph_[id].width == node.width ? within(id, Binding::sum) : widened(id, node.width);
        };
        return {fmt::format("{} ? {} : {}", as_truth(a, Binding::either), side(b), side(node.arguments[2])),
                Binding::choice};
    }
    default:
        if (is_vertex_ && (node.op == Op::derivative_x || node.op == Op::derivative_y))
            return {shader_constant(Vec4(0), node.width)};
        return is_logical(node.op) ? logic(node) : function(node);
    }
}

} // namespace unprefab::godot
