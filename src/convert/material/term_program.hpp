#pragma once

#include "convert/material/term.hpp"

#include <vector>

namespace unprefab {

/// Terms as a list of steps, each of which computes one function for a run of points.
class TermProgram {
public:
    static constexpr size_t run_length = 256;
    using Run = std::array<float, run_length>;

    /// A term's values, which are not multiplied out so as to save a pass.
    struct ScaledRun {
        const Run& values;
        float factor;
    };

    /// Fills the run for a function that is no operation. `u` and `v` are a lookup's coordinates.
    using Read = std::function<void(const PixelFunction& function, ScaledRun u, ScaledRun v, Run& run)>;

    /// The terms' functions must outlive it.
    explicit TermProgram(std::span<const Term> terms);

    size_t steps() const { return steps_.size(); }
    /// The room that one thread needs.
    std::vector<Run> registers() const;
    void run(std::vector<Run>& registers, const Read& read) const;
    /// Of the term with that index, after `run`.
    ScaledRun result(const std::vector<Run>& registers, size_t term) const;

private:
    /// Register 0 holds ones, for constants.
    struct Step {
        const PixelFunction* function;
        size_t left;
        size_t right;
        size_t result;
    };

    std::vector<Step> steps_;
    std::vector<std::pair<size_t, float>> results_;
    size_t register_count_ = 1;
};

} // namespace unprefab
