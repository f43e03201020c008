#pragma once

#include "assets/library.hpp"
#include "base/trace.hpp"
#include "unprefab/unprefab.hpp"

namespace unprefab {

/// Lets one run of `convert` keep the outputs that an earlier run made from the same inputs and options.
class Reuse {
public:
    /// Both must outlive it.
    Reuse(const Inputs& inputs, const ConvertOptions& options);
    ~Reuse();

    /// If no file of the inputs or of the last run's output has been touched since. It opens no input.
    std::optional<Outcome> outcome_if_unchanged();

    /// All further work of the run must be done while the result lives.
    trace::Scope begin(const Library& library);
    /// Calls `write` and returns true, unless `file` is up to date. From any thread.
    bool make(const std::string& file, uint64_t stamp_of_roots, const std::function<void()>& write);
    /// Once all outputs are made: adds to the report what the kept ones would have.
    void report_reused();
    /// Once the report is written.
    void finish(const std::vector<std::string>& outputs);

    size_t reused_count() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace unprefab
