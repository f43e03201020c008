// The functions that data/shading/ cannot spell in HLSL. Those that start with two underscores are for that library.
#include "assets/shader/hlsl/interpreter.hpp"

#include <algorithm>

namespace unprefab::hlsl {
namespace {

struct Intrinsic {
    std::string_view name;
    Op op;
    size_t arguments;
};

constexpr Intrinsic intrinsics[] = {{"abs", Op::absolute, 1},
                                    {"acos", Op::arccosine, 1},
                                    {"asin", Op::arcsine, 1},
                                    {"atan", Op::arctangent, 1},
                                    {"atan2", Op::arctangent2, 2},
                                    {"ceil", Op::ceiling, 1},
                                    {"clamp", Op::clamp, 3},
                                    {"cos", Op::cosine, 1},
                                    {"cross", Op::cross, 2},
                                    {"ddx", Op::derivative_x, 1},
                                    {"ddy", Op::derivative_y, 1},
                                    {"exp", Op::exponential, 1},
                                    {"floor", Op::floor, 1},
                                    {"fmod", Op::remainder, 2},
                                    {"frac", Op::fraction, 1},
                                    {"length", Op::length, 1},
                                    {"lerp", Op::mix, 3},
                                    {"log", Op::logarithm, 1},
                                    {"max", Op::maximum, 2},
                                    {"min", Op::minimum, 2},
                                    {"normalize", Op::normalize, 1},
                                    {"pow", Op::power, 2},
                                    {"round", Op::round, 1},
                                    {"saturate", Op::saturate, 1},
                                    {"sign", Op::sign, 1},
                                    {"sin", Op::sine, 1},
                                    {"smoothstep", Op::smoothstep, 3},
                                    {"sqrt", Op::square_root, 1},
                                    {"step", Op::step, 2},
                                    {"tan", Op::tangent, 1},
                                    {"trunc", Op::truncate, 1},
                                    {"__unpack_normal", Op::unpack_normal, 1},
                                    {"__srgb_to_linear", Op::srgb_to_linear, 1}};

/// In the order of shading::Input and shading::Space.
constexpr std::string_view input_names[] = {"uv0",
                                            "uv1",
                                            "uv2",
                                            "uv3",
                                            "vertex_color",
                                            "position",
                                            "normal",
                                            "tangent",
                                            "time",
                                            "camera_position",
                                            "screen_position",
                                            "screen_size",
                                            "eye_depth",
                                            "is_front_face",
                                            "light",
                                            "light_direction",
                                            "ambient",
                                            "shadow"};
constexpr std::string_view space_names[] = {"object_to_world", "world_to_object", "world_to_view",
                                            "view_to_world",   "view_to_clip",    "normal_to_world"};

/// What a cubemap's reflection is taken to show.
constexpr float surroundings = 0.25F;

} // namespace

NodeId Interpreter::all_channels(Op op, NodeId vector) {
    NodeId result = algebra.channel(vector, 0);
    for (int i = 1; i < algebra.width(vector); ++i) result = algebra.apply(op, result, algebra.channel(vector, i));
    return result;
}

/// Neutral light falls straight on every surface, and makes no highlight.
NodeId Interpreter::dot_under_neutral_light(NodeId a, NodeId b) {
    using namespace shading::depends;
    if (!algebra.depends_on(a, as_light_vector)) std::swap(a, b);
    if (!algebra.depends_on(a, as_light_vector)) return 0;
    lights_itself |= !is_in_library_;
    if (algebra.depends_on(a, as_view_vector) || algebra.depends_on(b, as_view_vector)) return algebra.number(0);
    if (algebra.depends_on(b, as_light_vector)) return algebra.number(1);
    if (lit_normal == 0) lit_normal = b;
    const NodeId light = algebra.input(shading::Input::light);
    return (algebra[a].op == Op::negate) != (algebra[b].op == Op::negate) ? algebra.apply(Op::negate, light) : light;
}

NodeId Interpreter::sample(const Operand& texture, NodeId uv, NodeId level) {
    if (texture.kind != Operand::Kind::texture) return algebra.resized(algebra.numbers_of(texture), 4);
    if (texture.parts) {
        const NodeId first = sample(texture[0], uv, level);
        return algebra.apply(Op::select, texture.node, first, sample(texture[1], uv, level));
    }
    const std::string_view name = texture.name;
    if (name == "_CameraDepthTexture")
        return algebra.resized(algebra.apply(Op::divide, algebra.number(1), algebra.scene(Op::scene_depth, uv)), 4);
    if (name == "_CameraOpaqueTexture" || name == "_CameraColorTexture" || shader_.grabbed_textures.contains(name))
        return algebra.compose({algebra.scene(Op::scene_color, uv), algebra.number(1)});
    if (name.starts_with("unity_SpecCube"))
        return algebra.compose({algebra.resized(algebra.numbers_of(call("__reflection", {})), 3), algebra.number(1)});
    if (name.starts_with("unity_Lightmap")) return algebra.resized(algebra.input(shading::Input::ambient), 4);
    if (name.empty()) return algebra.constant(Vec4(1), 4);

    const auto declared = shader_.properties.find(name);
    if (declared == shader_.properties.end() || declared->second.kind != ShaderProperty::Kind::texture)
        return algebra.resized(algebra.not_understood(fmt::format("the texture {} is set by a script", name)).node, 4);
    if (!declared->second.is_flat)
        return algebra.flawed(algebra.constant(Vec4(Vec3(surroundings), 1), 4),
                              algebra.note(fmt::format("the cubemap, array or volume {} counts as grey", name)));
    // Full light lies on the very edge of a ramp, where one that repeats would show its other end.
    constexpr float margin = 0.01F;
    if (algebra.depends_on(uv, shading::depends::on_lighting))
        uv = algebra.apply(Op::clamp, uv, algebra.number(margin), algebra.number(1 - margin));
    return algebra.sample(algebra.declare({declared->first, shading::Parameter::Kind::texture}), uv, level);
}

std::optional<Operand> Interpreter::library_hook(std::string_view name, std::span<const Operand> arguments) {
    const auto numbers = [&](size_t index) { return algebra.numbers_of(arguments[index]); };
    if (name == "__is_gamma") return Operand(algebra.number(is_gamma_space_ ? 1 : 0), Scalar::boolean);
    if (arguments.empty()) return std::nullopt;
    const std::string_view text = arguments[0].name;
    if (const auto* input = std::ranges::find(input_names, text); name == "__input" && input != std::end(input_names))
        return Operand(algebra.input(static_cast<shading::Input>(input - input_names)));
    if (const auto* space = std::ranges::find(space_names, text); name == "__matrix" && space != std::end(space_names))
        return algebra.unity_matrix(static_cast<uint32_t>(space - space_names) + 1);
    if (name == "__defined") return Operand(algebra.number(macros_.has(text) ? 1 : 0), Scalar::boolean);
    if (name == "__has_property")
        return Operand(algebra.number(shader_.properties.contains(text) ? 1 : 0), Scalar::boolean);
    if (name == "__unknown") return algebra.not_understood(std::string(text));
    if (name == "__flawed" && arguments.size() == 2)
        return Operand(algebra.flawed(numbers(1), algebra.note(std::string(text))));
    if (name == "__sample" && arguments.size() >= 2) {
        const NodeId uv = numbers(1);
        return Operand(sample(arguments[0], uv, arguments.size() > 2 ? numbers(2) : 0));
    }
    if (name == "__lit_surface" && arguments.size() == 5) {
        if (!lit_surface) lit_surface = {numbers(1), numbers(2), numbers(3), numbers(4)};
        if (algebra.number_of(lit_surface->smoothness) == 0.0F) lit_surface->smoothness = numbers(3);
        if (lit_normal == 0 && algebra.depends_on(numbers(0), shading::depends::on_normal_map)) lit_normal = numbers(0);
        return Operand();
    }
    return std::nullopt;
}

std::optional<Operand> Interpreter::intrinsic(std::string_view name, std::span<const Operand> arguments) {
    const auto numbers = [&](size_t index) {
        return index < arguments.size() ? algebra.numbers_of(arguments[index]) : 0;
    };
    const auto* simple = std::ranges::find(intrinsics, name, &Intrinsic::name);
    if (simple != std::end(intrinsics) && simple->arguments == arguments.size()) {
        const std::array nodes{numbers(0), numbers(1), numbers(2)};
        const bool keeps_whole = simple->op == Op::absolute || simple->op == Op::minimum || simple->op == Op::maximum ||
                                 simple->op == Op::clamp;
        const bool is_whole = keeps_whole && std::ranges::count(arguments, Scalar::real, &Operand::scalar) == 0;
        return Operand(algebra.apply(simple->op, nodes[0], nodes[1], nodes[2]),
                       is_whole ? Scalar::integer : Scalar::real);
    }
    if (arguments.size() == 2 && name == "mul") return algebra.product(arguments[0], arguments[1]);
    if (arguments.size() == 2 && name == "dot") {
        const std::array nodes{numbers(0), numbers(1)};
        const NodeId lit = dot_under_neutral_light(nodes[0], nodes[1]);
        return Operand(lit != 0 ? lit : algebra.apply(Op::dot, nodes[0], nodes[1]));
    }
    if (arguments.size() == 1) {
        if (name == "transpose") return algebra.transposed(arguments[0]);
        if (name == "any" || name == "all")
            return Operand(all_channels(name == "any" ? Op::either : Op::both, algebra.truth(arguments[0])),
                           Scalar::boolean);
        if (name == "clip") {
            clip_at(numbers(0));
            return Operand();
        }
    }
    return name.starts_with("__") ? library_hook(name, arguments) : std::nullopt;
}

} // namespace unprefab::hlsl
