// The Builder's arithmetic: what it folds, and what it makes of unknown operands.
#include "base/shading/builder.hpp"

#include <algorithm>

namespace unprefab::shading {

NodeId Builder::apply(Op op, NodeId a, NodeId b, NodeId c) {
    return is_per_channel(op) ? per_channel(op, {a, b, c}) : geometric(op, a, b);
}

NodeId Builder::geometric(Op op, NodeId a, NodeId b) {
    int size = op == Op::cross ? 3 : op == Op::unpack_normal ? 2 : width(a);
    if (op == Op::dot) size = size == 1 || width(b) == 1 ? std::max(size, width(b)) : std::min(size, width(b));
    const int result_width = op == Op::dot || op == Op::length ? 1 : op == Op::normalize ? size : 3;
    if (is_unknown(a) || is_unknown(b)) return resized(is_unknown(a) ? a : b, result_width);
    if (op == Op::dot && size == 1) return apply(Op::multiply, a, b);
    if (op == Op::normalize && graph[a].op == Op::normalize) return a;
    a = resized(a, size);
    if (b != 0) b = resized(b, size);

    if (graph[a].op != Op::constant || graph[b].op != Op::constant || op == Op::unpack_normal) {
        if (op == Op::dot && (number_of(a) == 0.0F || number_of(b) == 0.0F)) return number(0);
        return add({.op = op, .width = static_cast<uint8_t>(result_width), .arguments = {a, b}},
                   op == Op::unpack_normal ? uint32_t{depends::on_normal_map} : 0);
    }
    const Vec4 mask(1, size > 1, size > 2, size > 3);
    const Vec4 x = graph[a].value * mask;
    const Vec4 y = graph[b].value * mask;
    if (op == Op::cross) return constant(Vec4(glm::cross(Vec3(x), Vec3(y)), 0), 3);
    if (op == Op::normalize) return constant(x / glm::length(x), size);
    return number(op == Op::dot ? glm::dot(x, y) : glm::length(x));
}

NodeId Builder::channel_by_channel(Op op, const std::array<NodeId, 3>& arguments, int size) {
    std::array<NodeId, 4> parts{};
    for (int i = 0; i < size; ++i) {
        std::array<NodeId, 3> single{};
        for (size_t k = 0; k < single.size() && arguments[k] != 0; ++k) single[k] = channel(arguments[k], i);
        parts[i] = per_channel(op, single);
    }
    return compose(std::span(parts).first(size));
}

NodeId Builder::per_channel(Op op, std::array<NodeId, 3> arguments) {
    int size = 1;
    for (const NodeId argument : arguments)
        if (width(argument) > 1) size = size == 1 ? width(argument) : std::min(size, width(argument));
    bool is_constant = true;
    bool is_partly_unknown = false;
    for (NodeId& argument : arguments) {
        if (width(argument) > size) argument = resized(argument, size);
        const Node& node = graph[argument];
        is_constant &= node.op == Op::constant;
        is_partly_unknown |= node.op == Op::compose &&
                             std::ranges::any_of(node.arguments, [&](NodeId part) { return is_unknown(part); });
    }
    const auto [a, b, c] = arguments;
    if (is_constant) {
        Vec4 value;
        for (int i = 0; i < 4; ++i)
            value[i] = shading::apply(op, graph[a].value[i], graph[b].value[i], graph[c].value[i]);
        return constant(value, size);
    }
    if (size > 1 && (is_partly_unknown || is_logical(op) || (op == Op::select && width(a) > 1)))
        return channel_by_channel(op, arguments, size);
    if (const NodeId shorter = simplified(op, a, b, c)) return resized(shorter, size);
    if (is_unknown(a) || is_unknown(b) || is_unknown(c)) return resized(without_unknown(op, arguments), size);
    const bool is_derivative = op == Op::derivative_x || op == Op::derivative_y;
    return add({.op = op, .width = static_cast<uint8_t>(size), .arguments = {a, b, c}},
               is_derivative ? uint32_t{depends::on_derivative} : 0);
}

NodeId Builder::without_unknown(Op op, const std::array<NodeId, 3>& arguments) {
    const auto [a, b, c] = arguments;
    const NodeId lost = is_unknown(a) ? a : is_unknown(b) ? b : c;
    NodeId kept = 0;
    switch (op) {
    case Op::add:
    case Op::multiply:
    case Op::minimum:
    case Op::maximum: kept = lost == a ? b : a; break;
    case Op::subtract:
    case Op::divide:
    case Op::power:
    case Op::clamp: kept = a; break;
    case Op::mix: return with_flaw(lost == a ? b : a, graph[lost].index);
    case Op::select: return with_flaw(is_unknown(c) ? b : c, graph[lost].index);
    default: break;
    }
    // A bare number says nothing of what the result was to be.
    return kept == 0 || number_of(kept) ? lost : with_flaw(kept, graph[lost].index);
}

NodeId Builder::simplified_choice(NodeId condition, NodeId if_true, NodeId if_false) {
    if (const std::optional<float> truth = number_of(condition)) return *truth != 0 ? if_true : if_false;
    if (if_true == if_false) return if_true;
    const Node test = graph[condition];
    if (test.op == Op::negation) return apply(Op::select, test.arguments[0], if_false, if_true);
    if (is_logical(test.op) && if_true == condition) return apply(Op::select, condition, number(1), if_false);
    if (const Node inner = graph[if_true]; inner.op == Op::select && inner.arguments[0] == condition)
        return apply(Op::select, condition, inner.arguments[1], if_false);
    if (const Node inner = graph[if_false]; inner.op == Op::select && inner.arguments[0] == condition)
        return apply(Op::select, condition, if_true, inner.arguments[2]);
    if (is_logical(test.op) && number_of(if_true) == 1.0F && number_of(if_false) == 0.0F) return condition;
    return 0;
}

/// 0 if there is no shorter form.
NodeId Builder::simplified(Op op, NodeId a, NodeId b, NodeId c) {
    const std::optional<float> left = number_of(a);
    const std::optional<float> right = number_of(b);
    const Node first = graph[a];
    const Node second = graph[b];
    switch (op) {
    case Op::add: return left == 0.0F ? b : right == 0.0F ? a : 0;
    case Op::subtract: return right == 0.0F ? a : a == b && !is_unknown(a) ? number(0) : 0;
    case Op::multiply: return left == 0.0F || right == 1.0F ? a : right == 0.0F || left == 1.0F ? b : 0;
    case Op::divide:
        if (right == 1.0F || left == 0.0F) return a;
        // These undo what was done to a place on the screen, and to a depth.
        if (first.op == Op::multiply && first.arguments[1] == b && second.op == Op::input) return first.arguments[0];
        return left == 1.0F && second.op == Op::divide && second.arguments[0] == a ? second.arguments[1] : 0;
    case Op::power: return right == 1.0F || left == 0.0F || left == 1.0F ? a : 0;
    case Op::negate: return first.op == op ? first.arguments[0] : 0;
    case Op::saturate: return first.op == op ? a : 0;
    case Op::negation: return first.op == op && is_logical(graph[first.arguments[0]].op) ? first.arguments[0] : 0;
    case Op::both:
    case Op::either: {
        const std::optional<float> known = left ? left : right;
        if (!known) return 0;
        const NodeId other = left ? b : a;
        if ((*known != 0) == (op == Op::either)) return number(op == Op::either ? 1 : 0);
        return apply(Op::negation, apply(Op::negation, other));
    }
    case Op::mix: return a == b || number_of(c) == 0.0F ? a : number_of(c) == 1.0F ? b : 0;
    case Op::clamp: return right == 0.0F && number_of(c) == 1.0F ? apply(Op::saturate, a) : 0;
    case Op::select: return simplified_choice(a, b, c);
    default: return 0;
    }
}

} // namespace unprefab::shading
