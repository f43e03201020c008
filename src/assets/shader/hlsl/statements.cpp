#include "assets/shader/hlsl/interpreter.hpp"
#include "base/error.hpp"

#include <algorithm>

namespace unprefab::hlsl {

Interpreter::Depth::Depth(Interpreter& interpreter) : depth_(interpreter.depth_) {
    interpreter.algebra.spend(1);
    if (depth_ >= deepest) fail(Code::limit_exceeded, "its calls and expressions nest deeper than {} levels", deepest);
    ++depth_;
}

Interpreter::Interpreter(const Shader& shader, const Program& program, const Macros& macros, bool is_gamma_space)
    : shader_(shader), program_(program), macros_(macros), library_(UnityLibrary::get()),
      is_gamma_space_(is_gamma_space) {
    state_.has_left.fill(algebra.number(0));
}

void Interpreter::omit(std::string what) {
    constexpr size_t most_omissions = 64;
    const shading::Note note = algebra.note(std::move(what));
    if (omissions.size() < most_omissions && std::ranges::count(omissions, note.what, &shading::Note::what) == 0)
        omissions.push_back(note);
}

void Interpreter::clip_at(NodeId value) {
    value = all_channels(Op::minimum, value);
    if (algebra.number_of(value) >= 0.0F) return;
    if (algebra.is_unknown(value)) value = algebra.apply(Op::select, value, algebra.number(0), algebra.number(1));
    state_.clip = state_.clip == 0 ? value : algebra.apply(Op::minimum, state_.clip, value);
}

/// The present state is the one for a false condition.
void Interpreter::merge(NodeId condition, const State& if_true) {
    const auto has_returned = [&](const State& state) {
        return algebra.number_of(state.has_left[function_exit]) == 1.0F;
    };
    state_.locals.resize(std::min(state_.locals.size(), if_true.locals.size()));
    algebra.spend(state_.locals.size());
    for (size_t i = 0; i < state_.locals.size(); ++i) {
        Local& local = state_.locals[i];
        const Local& other = if_true.locals[i];
        if (!local.is_out && has_returned(if_true)) continue;
        local.value =
            !local.is_out && has_returned(state_) ? other.value : algebra.chosen(condition, other.value, local.value);
        local.is_set |= other.is_set;
        if (!is_in_library_) algebra.name(local.value.node, local.name);
    }
    for (const auto& entry : if_true.changed_globals)
        state_.changed_globals.try_emplace(entry.first, initial_globals_[entry.first]);
    for (auto& [name, value] : state_.changed_globals) {
        const auto other = if_true.changed_globals.find(name);
        value = algebra.chosen(condition,
                               other == if_true.changed_globals.end() ? initial_globals_[name] : other->second, value);
    }
    state_.result = algebra.chosen(condition, if_true.result, state_.result);
    if (if_true.clip != state_.clip) {
        const auto or_kept = [&](NodeId clip) { return clip != 0 ? clip : algebra.number(1); };
        state_.clip = algebra.apply(Op::select, condition, or_kept(if_true.clip), or_kept(state_.clip));
    }
    for (size_t i = 0; i < state_.has_left.size(); ++i)
        state_.has_left[i] = algebra.apply(Op::select, condition, if_true.has_left[i], state_.has_left[i]);
}

/// Whether it stops for certain. Otherwise what follows is run as if it had not, and `settle` merges the two.
bool Interpreter::stop_if(NodeId condition, Stops& stops) {
    if (const std::optional<float> known = algebra.number_of(condition)) return *known != 0;
    algebra.spend(state_.locals.size() + state_.changed_globals.size());
    stops.emplace_back(condition, state_);
    state_.has_left.fill(algebra.number(0));
    return false;
}

bool Interpreter::goes_on(Stops& stops) {
    const auto [function, loop, round] = state_.has_left;
    if (function == loop && loop == round && algebra.number_of(round) == 0.0F) return true;
    return !stop_if(algebra.apply(Op::either, function, algebra.apply(Op::either, loop, round)), stops);
}

void Interpreter::settle(Stops& stops) {
    for (; !stops.empty(); stops.pop_back()) merge(stops.back().first, stops.back().second);
}

void Interpreter::run(std::span<const Statement> statements) {
    const size_t outer_locals = state_.locals.size();
    Stops stops;
    for (const Statement& statement : statements) {
        execute(statement);
        if (&statement != &statements.back() && !goes_on(stops)) break;
    }
    state_.locals.resize(outer_locals);
    settle(stops);
}

NodeId Interpreter::condition_of(const Expression& expression) {
    return algebra.truth(Operand(algebra.resized(algebra.numbers_of(evaluate(expression)), 1)));
}

void Interpreter::branch(const Statement& statement) {
    const NodeId condition = condition_of(*statement.value);
    const std::span<const Statement> sides = statement.body;
    if (const std::optional<float> known = algebra.number_of(condition))
        return run(*known != 0 ? sides.first(1) : sides.subspan(1));
    State other = state_;
    run(sides.first(1));
    std::swap(other, state_);
    run(sides.subspan(1));
    merge(condition, other);
}

void Interpreter::loop(const Statement& statement) {
    constexpr size_t most_uncertain_rounds = 16;
    // It leaves room for the code after the loop.
    constexpr int deepest_result = shading::Builder::deepest_node * 5 / 8;
    const size_t outer_locals = state_.locals.size();
    execute(statement.body[0]);
    algebra.spend(state_.locals.size() + state_.changed_globals.size());
    const State start = state_;
    Stops stops;
    size_t uncertain_rounds = 0;
    bool is_too_deep = false;
    for (size_t round = 0;; ++round) {
        const size_t stops_before = stops.size();
        const size_t nodes_before = algebra.graph.nodes.size();
        const bool is_tested = statement.value && (round > 0 || statement.kind == Statement::Kind::loop);
        if (is_tested && stop_if(algebra.apply(Op::negation, condition_of(*statement.value)), stops)) break;
        if (uncertain_rounds == most_uncertain_rounds || is_too_deep) {
            // Merging under an unknown condition marks all that the loop has changed.
            if (!is_in_library_) algebra.place = statement.place;
            merge(algebra.not_understood(fmt::format("a loop is followed for only {} rounds", round)).node, start);
            break;
        }
        run(std::span(statement.body).subspan(2));
        state_.has_left[round_exit] = algebra.number(0);
        if (!goes_on(stops)) break;
        execute(statement.body[1]);
        uncertain_rounds += stops.size() > stops_before;
        for (const shading::Node& node : std::span(algebra.graph.nodes).subspan(nodes_before))
            is_too_deep |= node.depth > deepest_result;
    }
    state_.locals.resize(outer_locals);
    settle(stops);
    state_.has_left[loop_exit] = algebra.number(0);
}

void Interpreter::choice(const Statement& statement) {
    const Operand value = evaluate(*statement.value);
    const std::span<const Statement> body = statement.body;
    const auto run_from = [&](auto label) {
        run({label, body.end()});
        state_.has_left[loop_exit] = algebra.number(0);
    };
    Stops cases;
    auto chosen = body.end();
    for (auto label = body.begin(); label != body.end(); ++label) {
        if (label->kind != Statement::Kind::label) continue;
        if (!label->value) {
            chosen = label;
            continue;
        }
        const NodeId matches =
            algebra.resized(algebra.numbers_of(algebra.binary("==", value, evaluate(*label->value))), 1);
        if (algebra.number_of(matches) == 0.0F) continue;
        if (algebra.number_of(matches)) {
            chosen = label;
            break;
        }
        algebra.spend(state_.locals.size() + state_.changed_globals.size());
        cases.emplace_back(matches, state_);
        run_from(label);
        std::swap(cases.back().second, state_);
    }
    run_from(chosen);
    settle(cases);
}

void Interpreter::declare(const Variable& variable) {
    Operand value = initial_value(variable);
    if (!is_in_library_) algebra.name(value.node, variable.name);
    const bool is_generic = variable.type.kind == Type::Kind::any && variable.sizes.empty();
    state_.locals.push_back({variable.name, std::move(value), is_generic, false, variable.initial.has_value()});
}

void Interpreter::execute(const Statement& statement) {
    using Kind = Statement::Kind;
    const Depth depth(*this);
    if (!is_in_library_) algebra.place = statement.place;
    switch (statement.kind) {
    case Kind::broken: return omit("a statement could not be read");
    case Kind::block: return run(statement.body);
    case Kind::declaration:
        for (const Variable& variable : statement.variables) declare(variable);
        return;
    case Kind::expression: {
        // What is called for its effect alone leaves no value that could carry a note.
        const NodeId result = evaluate(*statement.value).node;
        const Expression& call = *statement.value;
        if (call.kind == Expression::Kind::call && algebra.is_unknown(result) && !find_function(call.text))
            omit(algebra.graph.notes[algebra[result].index].what);
        return;
    }
    case Kind::branch: return branch(statement);
    case Kind::loop:
    case Kind::loop_tested_last: return loop(statement);
    case Kind::choice: return choice(statement);
    case Kind::label: return;
    case Kind::leave_function:
        if (statement.value) {
            Operand result = evaluate(*statement.value);
            state_.result = std::move(result);
        }
        state_.has_left[function_exit] = algebra.number(1);
        return;
    case Kind::leave_loop: state_.has_left[loop_exit] = algebra.number(1); return;
    case Kind::leave_round: state_.has_left[round_exit] = algebra.number(1); return;
    case Kind::discard: return clip_at(algebra.number(-1));
    }
}

} // namespace unprefab::hlsl
