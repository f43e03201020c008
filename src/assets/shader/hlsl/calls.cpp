#include "assets/shader/hlsl/interpreter.hpp"

namespace unprefab::hlsl {

const Function* Interpreter::find_function(std::string_view name) const {
    for (const Program* program : {&program_, &library_.program()})
        if (const auto found = program->functions.find(name); found != program->functions.end())
            return &found->second.back();
    return nullptr;
}

/// How much the arguments must be changed to suit the function; negative if they cannot.
int Interpreter::misfit(const Function& function, std::span<const Operand> arguments) const {
    constexpr int widened = 2, cut_short = 4, too_narrow = 32, other_kind = 64;
    const std::vector<Variable>& parameters = function.parameters;
    if (parameters.size() == 1 && parameters[0].type.name == "ignored") return 0;
    if (arguments.size() > parameters.size()) return -1;
    if (arguments.size() < parameters.size() && !parameters[arguments.size()].initial) return -1;
    int sum = 0;
    for (size_t i = 0; i < arguments.size(); ++i) {
        const Type& type = parameters[i].type;
        const Operand& argument = arguments[i];
        if (type.kind == Type::Kind::any || !parameters[i].sizes.empty() || algebra.is_unknown(argument.node)) continue;
        if (type.kind == Type::Kind::numbers && argument.kind == Operand::Kind::numbers) {
            const int width = algebra.width(argument.node);
            sum += width == type.columns  ? 0
                   : width == 1           ? widened
                   : width > type.columns ? cut_short + width - type.columns
                                          : too_narrow;
            sum += type.scalar != argument.scalar;
        } else if (type.kind == Type::Kind::matrix && argument.kind == Operand::Kind::matrix) {
            sum += type.rows == argument.size() ? 0 : cut_short;
        } else if (type.kind == Type::Kind::texture ? argument.kind != Operand::Kind::texture
                                                    : type.name != argument.name) {
            sum += other_kind;
        }
    }
    return sum;
}

const Function* Interpreter::best_overload(std::string_view name, std::span<const Operand> arguments) const {
    std::array programs{&program_, &library_.program()};
    if (is_in_library_) std::swap(programs[0], programs[1]);
    const Function* best = nullptr;
    int least = 0;
    for (const Program* program : programs) {
        const auto overloads = program->functions.find(name);
        if (overloads == program->functions.end()) continue;
        for (const Function& function : overloads->second) {
            const int cost = misfit(function, arguments);
            if (cost < 0 || (best && cost >= least)) continue;
            best = &function;
            least = cost;
        }
        if (best) break;
    }
    return best;
}

Operand Interpreter::call(const Function& function, std::span<Operand> arguments) {
    const Depth depth(*this);
    const bool was_in_library = std::exchange(is_in_library_, library_.holds(function.body.place));
    const Place place = algebra.place;
    std::vector<Local> locals;
    for (const Variable& parameter : function.parameters) {
        const size_t index = locals.size();
        const bool is_generic = parameter.type.kind == Type::Kind::any;
        Operand value = index >= arguments.size() ? initial_value(parameter)
                        : is_generic              ? arguments[index]
                                                  : zero_of(parameter);
        if (index < arguments.size() && parameter.is_in && !is_generic) value = algebra.like(arguments[index], value);
        locals.push_back({parameter.name, std::move(value), is_generic, parameter.is_out});
    }
    std::swap(locals, state_.locals);
    Operand result = std::exchange(state_.result, {});
    const std::array has_left = state_.has_left;

    execute(function.body);

    for (size_t i = 0; i < std::min(arguments.size(), state_.locals.size()); ++i)
        if (state_.locals[i].is_out) arguments[i] = state_.locals[i].value;
    state_.locals = std::move(locals);
    std::swap(result, state_.result);
    state_.has_left = has_left;
    algebra.place = place;
    if (result.kind == Operand::Kind::numbers && result.node == 0 && function.signature.type.kind != Type::Kind::any)
        result = algebra.not_understood(fmt::format("the result of {} could not be read", function.signature.name));
    result = algebra.like(result, zero_of(function.signature));
    is_in_library_ = was_in_library;
    return result;
}

Operand Interpreter::call(std::string_view name, std::vector<Operand> arguments) {
    const bool was_in_library = std::exchange(is_in_library_, true);
    const Function* function = best_overload(name, arguments);
    is_in_library_ = was_in_library;
    if (function) return call(*function, arguments);
    if (const std::optional<Operand> result = intrinsic(name, arguments)) return *result;
    return algebra.not_understood(fmt::format("the function {} is not known", name));
}

/// Of a texture, or of a geometry stage's stream.
Operand Interpreter::method(std::string_view name, std::span<const Operand> arguments) {
    if (name.starts_with("Sample") && arguments.size() >= 3) {
        const NodeId level = name == "SampleLevel" && arguments.size() > 3 ? algebra.numbers_of(arguments[3]) : 0;
        NodeId uv = algebra.numbers_of(arguments[2]);
        const std::string_view sampler = arguments[1].name;
        const bool is_shared = !sampler.ends_with(arguments[0].name);
        if (is_shared && (sampler.find("lamp") != std::string_view::npos)) uv = algebra.apply(Op::saturate, uv);
        return Operand(sample(arguments[0], uv, level));
    }
    if (name == "GetTransformedUV" && arguments.size() == 2)
        return call("__transformed_uv", {arguments[0], arguments[1]});
    if (name == "Append" && arguments.size() == 2 && !emitted_vertex) emitted_vertex = arguments[1];
    return algebra.not_understood(fmt::format("the method {} is not known", name));
}

Operand Interpreter::evaluate_call(const Expression& expression) {
    std::vector<Operand> arguments;
    arguments.reserve(expression.operands.size());
    for (const Expression& operand : expression.operands) arguments.push_back(evaluate(operand));
    if (!is_in_library_) algebra.place = expression.place;
    if (const auto overloads = program_.functions.find(expression.text); overloads != program_.functions.end())
        algebra.spend(overloads->second.size());

    const Function* function = best_overload(expression.text, arguments);
    // A program's own overload of an intrinsic may call the real one.
    if (!function || misfit(*function, arguments) > 1)
        if (const std::optional<Operand> result = intrinsic(expression.text, arguments)) return *result;
    if (function) {
        Operand result = call(*function, arguments);
        for (size_t i = 0; i < std::min(arguments.size(), function->parameters.size()); ++i)
            if (function->parameters[i].is_out) store(expression.operands[i], arguments[i]);
        return result;
    }
    if (expression.kind == Expression::Kind::method) return method(expression.text, arguments);

    // A variable that has no value yet is there to take a result.
    Operand unknown = algebra.not_understood(fmt::format("the function {} is not known", expression.text));
    for (const Expression& operand : expression.operands)
        if (const Local* local = operand.kind == Expression::Kind::name ? find_local(operand.text) : nullptr;
            local && !local->is_set)
            store(operand, unknown);
    return unknown;
}

} // namespace unprefab::hlsl
