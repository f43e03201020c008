#include "assets/shader/code/neutral_light.hpp"
#include "assets/shader/code/stages.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace unprefab {

using hlsl::Operand;
using shading::Input;
using shading::NodeId;

std::string semantic_of(const hlsl::Variable& variable) {
    std::string semantic = lower_case(variable.semantic);
    if (semantic.starts_with("sv_")) semantic.erase(0, 3);
    if (semantic.ends_with('0') && !semantic.ends_with("10")) semantic.pop_back();
    return semantic;
}

PassRunner::PassRunner(const PassSource& source)
    : Interpreter(source.shader, source.program, source.preprocessor.macros, source.is_gamma_space),
      start_(source.place) {
    algebra.place = start_;
}

const hlsl::Function& PassRunner::entry_point(std::string_view name) const {
    const hlsl::Function* function = find_function(name);
    if (!function && name.empty()) fail(Code::unsupported, "{}: the program names no fragment function", start_.text());
    if (!function) fail(Code::unsupported, "{}: the function {} is not among the inputs", start_.text(), name);
    return *function;
}

Operand PassRunner::filled(const hlsl::Variable& variable, const Operand& zero, const ValueOf& value_of) {
    algebra.spend(1);
    const bool is_group = zero.fields || (zero.kind == Operand::Kind::array && zero[0].fields);
    if (!is_group) {
        const std::optional<Operand> value = value_of(variable);
        return value ? algebra.like(*value, zero) : zero;
    }
    std::vector<Operand> parts;
    parts.reserve(zero.size());
    for (size_t i = 0; i < zero.size(); ++i)
        parts.push_back(filled(zero.fields ? (*zero.fields)[i] : variable, zero[i], value_of));
    return zero.with_parts(std::move(parts));
}

Operand PassRunner::filled(const hlsl::Variable& parameter, const ValueOf& value_of) {
    if (parameter.type.kind == hlsl::Type::Kind::any)
        return algebra.not_understood(fmt::format("the type {} is not known", parameter.type.name));
    return parameter.is_in ? filled(parameter, zero_of(parameter), value_of) : zero_of(parameter);
}

std::optional<Operand> PassRunner::mesh_attribute(const hlsl::Variable& variable) {
    constexpr std::pair<std::string_view, Input> inputs[] = {
        {"position", Input::position},  {"normal", Input::normal}, {"tangent", Input::tangent},
        {"color", Input::vertex_color}, {"texcoord", Input::uv0},  {"texcoord1", Input::uv1},
        {"texcoord2", Input::uv2},      {"texcoord3", Input::uv3}};
    const std::string semantic = semantic_of(variable);
    if (semantic.empty() || semantic == "instanceid") return std::nullopt;
    for (const auto& [name, input] : inputs) {
        if (name != semantic) continue;
        const NodeId value = algebra.input(input);
        if (algebra.width(value) == 4) return Operand(value);
        return Operand(algebra.compose({algebra.resized(value, 3), algebra.number(input == Input::normal ? 0 : 1)}));
    }
    return algebra.not_understood(fmt::format("the vertex input {} is not followed", variable.semantic));
}

std::optional<Operand> PassRunner::fragment_attribute(const hlsl::Variable& variable) {
    const std::string semantic = semantic_of(variable);
    if (semantic == "position" || semantic == "vpos") return global("__pixel");
    const NodeId is_front = algebra.input(Input::is_front_face);
    if (semantic == "isfrontface") return Operand(is_front);
    if (semantic != "vface") return std::nullopt;
    return Operand(algebra.apply(shading::Op::select, is_front, algebra.number(1), algebra.number(-1)));
}

shading::Surface PassRunner::finish(NodeId color) {
    const auto unless = [&](float usual, NodeId value) { return algebra.number_of(value) == usual ? 0 : value; };
    algebra.place = start_;
    color = algebra.resized(color, 4);
    surface.color = algebra.resized(color, 3);
    surface.alpha = algebra.channel(color, 3);
    surface.clip = clip();
    surface.is_lit = lit_surface || algebra.depends_on(surface.color, shading::depends::on_lighting);
    if (lit_surface) {
        surface.metallic = unless(0, lit_surface->metallic);
        surface.specular = unless(0, lit_surface->specular);
        surface.smoothness = unless(0, lit_surface->smoothness);
        surface.occlusion = unless(1, lit_surface->occlusion);
        surface.has_highlights |= surface.metallic != 0 || surface.specular != 0 || surface.smoothness != 0;
    }
    if (surface.is_lit && (lights_itself || !lit_surface)) omit("its own lighting is replaced by the standard one");
    if (surface.is_lit && surface.normal == 0) surface.normal = tangent_normal_in(algebra.graph, lit_normal);
    take_out_light(algebra, surface);
    surface.omissions = std::move(omissions);
    surface.graph = std::move(algebra.graph);
    return std::move(surface);
}

} // namespace unprefab
