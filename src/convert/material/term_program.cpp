#include "convert/material/term_program.hpp"

#include <map>
#include <utility>

namespace unprefab {
namespace {

using RunOperation = void (*)(TermProgram::ScaledRun, TermProgram::ScaledRun, float* __restrict);

/// The loop has a fixed length and no overlap, so that the compiler vectorises it.
template <PixelOperation Operation>
void apply_to_run(TermProgram::ScaledRun left, TermProgram::ScaledRun right, float* __restrict result) {
    const float* lefts = left.values.data();
    const float* rights = right.values.data();
    for (size_t i = 0; i < TermProgram::run_length; ++i)
        result[i] = shading::apply(Operation, lefts[i] * left.factor, rights[i] * right.factor);
}

RunOperation run_operation(PixelOperation operation) {
    constexpr auto first = static_cast<size_t>(PixelOperation::negate);
    constexpr auto end = static_cast<size_t>(PixelOperation::mix);
    static constexpr auto all = []<size_t... Index>(std::index_sequence<Index...>) {
        return std::array<RunOperation, end - first>{apply_to_run<static_cast<PixelOperation>(first + Index)>...};
    }(std::make_index_sequence<end - first>());
    return all[static_cast<size_t>(operation) - first];
}

} // namespace

TermProgram::TermProgram(std::span<const Term> terms) {
    struct Value {
        size_t readers_left = 0;
        size_t place = 0;
    };
    std::map<uint64_t, Value> values;
    const auto value_of = [&](const Term& term) -> Value& {
        return values[term.function ? term.function->placed_hash : 0];
    };
    for (const Term& term : terms) ++value_of(term).readers_left;
    for_each_function(terms, [&](const PixelFunction& function) {
        steps_.push_back({&function});
        ++value_of(function.left).readers_left;
        ++value_of(function.right).readers_left;
    });

    // A register is used again once its value has been read for the last time, so that all stay in the cache.
    std::vector<size_t> unused;
    const auto read = [&](const Term& term) {
        Value& value = value_of(term);
        if (term.function && --value.readers_left == 0) unused.push_back(value.place);
        return value.place;
    };
    for (Step& step : steps_) {
        if (unused.empty()) unused.push_back(register_count_++);
        step.result = values[step.function->placed_hash].place = unused.back();
        unused.pop_back();
        step.left = read(step.function->left);
        step.right = read(step.function->right);
    }
    for (const Term& term : terms) results_.emplace_back(value_of(term).place, term.factor);
}

std::vector<TermProgram::Run> TermProgram::registers() const {
    std::vector<Run> runs(register_count_);
    runs[0].fill(1);
    return runs;
}

void TermProgram::run(std::vector<Run>& registers, const Read& read) const {
    for (const Step& step : steps_) {
        const PixelFunction& function = *step.function;
        const ScaledRun left{registers[step.left], function.left.factor};
        const ScaledRun right{registers[step.right], function.right.factor};
        if (function.kind == PixelFunction::Kind::operation)
            run_operation(function.operation)(left, right, registers[step.result].data());
        else
            read(function, left, right, registers[step.result]);
    }
}

TermProgram::ScaledRun TermProgram::result(const std::vector<Run>& registers, size_t term) const {
    return {registers[results_[term].first], results_[term].second};
}

} // namespace unprefab
