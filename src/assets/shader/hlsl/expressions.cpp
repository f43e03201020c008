#include "assets/shader/hlsl/interpreter.hpp"

#include <algorithm>

namespace unprefab::hlsl {
namespace {

template <class Map>
const typename Map::mapped_type* entry_of(const Map& map, std::string_view name) {
    const auto found = map.find(name);
    return found == map.end() ? nullptr : &found->second;
}

} // namespace

Operand Interpreter::zero_of(const Type& type) {
    const Depth depth(*this);
    Operand row(algebra.constant(Vec4(0), type.columns), type.scalar);
    switch (type.kind) {
    case Type::Kind::any: return {};
    case Type::Kind::numbers: return row;
    case Type::Kind::matrix: return {Operand::Kind::matrix, std::vector(type.rows, row)};
    case Type::Kind::texture: return Operand::texture({});
    case Type::Kind::record: break;
    }
    const std::vector<Variable>* fields = entry_of(program_.records, type.name);
    if (const auto* own = entry_of(library_.program().records, type.name); own && (!fields || is_in_library_))
        fields = own;
    if (!fields) return {};
    std::vector<Operand> parts;
    for (const Variable& field : *fields) parts.push_back(zero_of(field));
    Operand record(Operand::Kind::record, std::move(parts));
    record.name = type.name;
    record.fields = fields;
    return record;
}

Operand Interpreter::zero_of(const Variable& variable) {
    constexpr float longest_array = 1024;
    Operand value = zero_of(variable.type);
    for (auto size = variable.sizes.rbegin(); size != variable.sizes.rend(); ++size) {
        float count = algebra.number_of(algebra.numbers_of(evaluate(*size))).value_or(1);
        if (size->kind == Expression::Kind::broken && variable.initial)
            count = static_cast<float>(variable.initial->operands.size());
        value = {Operand::Kind::array, std::vector(static_cast<size_t>(std::clamp(count, 1.0F, longest_array)), value)};
        algebra.spend(value.size());
    }
    return value;
}

Operand Interpreter::initial_value(const Variable& variable) {
    Operand zero = zero_of(variable);
    if (!variable.initial) {
        const bool is_foreign = variable.type.kind == Type::Kind::any && !is_in_library_;
        return is_foreign ? algebra.not_understood(fmt::format("the type {} is not known", variable.type.name)) : zero;
    }
    const Operand value = evaluate(*variable.initial);
    const bool is_list = variable.initial->kind == Expression::Kind::list && (zero.parts || zero.node != 0);
    return is_list ? algebra.filled(zero, *value.parts) : algebra.like(value, zero);
}

std::optional<Operand> Interpreter::property(std::string_view name) {
    using Kind = shading::Parameter::Kind;
    const auto is_texture = [&](std::string_view texture) {
        const ShaderProperty* declared = entry_of(shader_.properties, texture);
        return declared && declared->kind == ShaderProperty::Kind::texture;
    };
    if (const auto declared = shader_.properties.find(name); declared != shader_.properties.end()) {
        if (is_texture(name)) return Operand::texture(declared->first);
        const ShaderProperty::Kind kind = declared->second.kind;
        return Operand(algebra.parameter({declared->first, kind == ShaderProperty::Kind::number  ? Kind::number
                                                           : kind == ShaderProperty::Kind::color ? Kind::color
                                                                                                 : Kind::vector}));
    }
    const size_t last = std::min(name.rfind('_'), name.size());
    const std::string_view suffix = name.substr(last);
    const std::string texture(name.substr(0, last));
    if (suffix != "_ST" && suffix != "_TexelSize" && suffix != "_HDR") return std::nullopt;
    if (is_texture(texture) && (suffix == "_ST" ? shader_.properties.at(texture).has_tiling : suffix != "_HDR"))
        return Operand(algebra.parameter({texture, suffix == "_ST" ? Kind::tiling : Kind::texel_size}));
    if (suffix != "_TexelSize") return Operand(algebra.constant({1, 1, 0, 0}, 4));
    const NodeId size = algebra.input(shading::Input::screen_size);
    return Operand(algebra.compose({algebra.apply(Op::divide, algebra.number(1), size), size}));
}

Operand Interpreter::initial_global(std::string_view name) {
    const Variable* declared = entry_of(program_.globals, name);
    const Variable* provided = entry_of(library_.program().globals, name);
    if (!declared || !declared->is_static)
        if (const std::optional<Operand> value = property(name))
            return declared ? algebra.like(*value, zero_of(*declared)) : *value;

    const bool is_own = declared && (declared->initial || declared->is_static);
    if (is_own || provided) {
        std::vector<Local> locals = std::exchange(state_.locals, {});
        const bool was_in_library = std::exchange(is_in_library_, !is_own);
        const Variable& variable = is_own ? *declared : *provided;
        Operand value =
            variable.type.kind == Type::Kind::texture ? Operand::texture(variable.name) : initial_value(variable);
        is_in_library_ = was_in_library;
        state_.locals = std::move(locals);
        return value;
    }
    if (declared ? declared->type.kind == Type::Kind::texture : name.starts_with("sampler"))
        return Operand::texture(name);
    if (!declared) return algebra.not_understood(fmt::format("the name {} is not known", name));
    if (declared->type.kind != Type::Kind::numbers || !declared->sizes.empty())
        return algebra.not_understood(fmt::format("{} is set by a script", name));
    const auto kind = declared->type.columns == 1 ? shading::Parameter::Kind::number : shading::Parameter::Kind::vector;
    return algebra.like(Operand(algebra.parameter({std::string(name), kind, true})), zero_of(*declared));
}

Operand Interpreter::global(std::string_view name) {
    if (const Operand* changed = entry_of(state_.changed_globals, name)) return *changed;
    if (const Operand* known = entry_of(initial_globals_, name)) return *known;
    Operand value = initial_global(name);
    return initial_globals_[name] = std::move(value);
}

Interpreter::Local* Interpreter::find_local(std::string_view name) {
    constexpr size_t locals_per_step = 64;
    algebra.spend(state_.locals.size() / locals_per_step);
    const auto found = std::ranges::find(state_.locals.rbegin(), state_.locals.rend(), name, &Local::name);
    return found == state_.locals.rend() ? nullptr : &*found;
}

Operand Interpreter::read(std::string_view name) {
    if (const Local* local = find_local(name)) return local->value;
    const Local* self = find_local("this");
    const Operand* field = self ? self->value.field(name) : nullptr;
    return field ? *field : global(name);
}

void Interpreter::store(const Expression& target, const Operand& value) {
    const Depth depth(*this);
    if (target.kind == Expression::Kind::member) {
        const Operand whole = algebra.with_member(evaluate(target.operands[0]), target.text, value);
        return store(target.operands[0], whole);
    }
    if (target.kind == Expression::Kind::index) {
        const NodeId index = algebra.numbers_of(evaluate(target.operands[1]));
        return store(target.operands[0], algebra.with_element(evaluate(target.operands[0]), index, value));
    }
    if (target.kind != Expression::Kind::name) return;
    Local* self = find_local("this");
    if (Local* local = find_local(target.text)) {
        local->value = local->is_generic ? value : algebra.like(value, local->value);
        local->is_set = true;
        if (!is_in_library_) algebra.name(local->value.node, local->name);
    } else if (self && self->value.field(target.text)) {
        self->value = algebra.with_member(self->value, target.text, value);
    } else {
        const Operand old = global(target.text);
        const bool takes_any = algebra.is_unknown(old.node) && value.kind == Operand::Kind::numbers;
        state_.changed_globals[target.text] = takes_any ? value : algebra.like(value, old);
    }
}

/// Also `++` and `--`.
Operand Interpreter::assign(const Expression& expression) {
    const Expression& target = expression.operands[0];
    const std::string_view sign = expression.text.substr(0, expression.text.size() - 1);
    Operand value =
        expression.operands.size() > 1 ? evaluate(expression.operands[1]) : Operand(algebra.number(1), Scalar::integer);
    Operand old;
    if (!sign.empty()) {
        old = evaluate(target);
        value = algebra.binary(sign, old, value);
    }
    store(target, value);
    return expression.kind == Expression::Kind::postfix ? old : value;
}

Operand Interpreter::convert(const Expression& expression) {
    std::vector<Operand> values;
    values.reserve(expression.operands.size());
    for (const Expression& operand : expression.operands) values.push_back(evaluate(operand));
    if (expression.kind == Expression::Kind::list) return {Operand::Kind::array, std::move(values)};
    if (expression.type.kind == Type::Kind::any)
        return algebra.not_understood(fmt::format("the type {} is not known", expression.type.name));
    const Operand model = zero_of(expression.type);
    return values.size() == 1 ? algebra.like(values[0], model) : algebra.filled(model, values);
}

Operand Interpreter::evaluate(const Expression& expression) {
    using Kind = Expression::Kind;
    const Depth depth(*this);
    const auto operand = [&](size_t index) { return evaluate(expression.operands[index]); };
    switch (expression.kind) {
    case Kind::broken: break;
    case Kind::number: {
        constexpr double largest = 3e38;
        return Operand(algebra.number(static_cast<float>(std::min(expression.number, largest))),
                       expression.type.scalar);
    }
    case Kind::string: return Operand::texture(expression.text);
    case Kind::name: return read(expression.text);
    case Kind::prefix:
        return expression.text.size() == 2 ? assign(expression) : algebra.prefix(expression.text, operand(0));
    case Kind::postfix:
    case Kind::assignment: return assign(expression);
    case Kind::binary: {
        const Operand left = operand(0);
        return algebra.binary(expression.text, left, operand(1));
    }
    case Kind::conditional: {
        const NodeId condition = algebra.truth(operand(0));
        const Operand if_true = operand(1);
        const Operand if_false = operand(2);
        Operand result = algebra.chosen(condition, if_true, if_false);
        if (if_true.kind == Operand::Kind::numbers && if_false.kind == Operand::Kind::numbers)
            result.scalar = std::max(if_true.scalar, if_false.scalar);
        return result;
    }
    case Kind::call:
    case Kind::method: return evaluate_call(expression);
    case Kind::member: {
        const Operand whole = operand(0);
        if (whole.kind != Operand::Kind::texture ||
            (expression.text != "texelSize" && expression.text != "scaleTranslate"))
            return algebra.member(whole, expression.text);
        return *property(fmt::format("{}_{}", whole.name, expression.text == "texelSize" ? "TexelSize" : "ST"));
    }
    case Kind::index: {
        const Operand whole = operand(0);
        return algebra.element(whole, algebra.numbers_of(operand(1)));
    }
    case Kind::conversion:
    case Kind::list: return convert(expression);
    }
    return algebra.not_understood("an expression could not be read");
}

} // namespace unprefab::hlsl
