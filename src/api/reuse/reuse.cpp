#include "api/reuse/reuse.hpp"

#include "api/reuse/record.hpp"
#include "api/reuse/stamps.hpp"
#include "api/run.hpp"
#include "base/hash.hpp"
#include "base/once.hpp"
#include "base/trace_contents.hpp"
#include "storage/platform.hpp"

#include <algorithm>

namespace unprefab {
namespace {

bool has_its_files(const Record::Step& step, const OutputFolder& folder) {
    return std::ranges::all_of(step.file_sizes, [&](const auto& file) {
        const FileStatus status = folder.status(file.first);
        return status.kind == FileStatus::Kind::file && status.size == file.second && status.written <= step.recorded;
    });
}

} // namespace

struct Reuse::State {
    /// A trace as a step of the record.
    struct Taken {
        uint64_t key = 0;
        bool is_reusable = true;
    };

    uint64_t stamp_of_asset(const std::string& source) {
        return asset_stamps.get(source, [&] { return library->stamp_of_asset(source); });
    }

    uint64_t stamp_of_search(const std::string& name) {
        return search_stamps.get(name, [&] { return library->stamp_of_search(name); });
    }

    /// The depth is limited for a damaged record, in which a step may be its own part.
    bool is_current(uint64_t key, int depth = 0) {
        constexpr int deepest = 1024;
        const auto found = earlier.steps.find(key);
        if (found == earlier.steps.end() || depth > deepest) return false;
        std::unique_lock lock(mutex);
        if (const auto known = verdicts.find(key); known != verdicts.end()) return known->second;
        lock.unlock();
        const Record::Step& step = found->second;
        const bool verdict =
            std::ranges::all_of(step.parts, [&](uint64_t part) { return is_current(part, depth + 1); }) &&
            std::ranges::all_of(step.searches,
                                [&](const auto& it) { return stamp_of_search(it.first) == it.second; }) &&
            std::ranges::all_of(step.assets, [&](const auto& it) { return stamp_of_asset(it.first) == it.second; });
        lock.lock();
        return verdicts[key] = verdict;
    }

    /// Its key is a hash of all that it holds, so the same work has the same key in every run.
    Taken take(const std::shared_ptr<Trace>& trace) {
        return taken.get(trace, [&] {
            Record::Step step{.file_sizes = trace->file_sizes, .findings = trace->findings.contents()};
            bool is_reusable = trace->is_reusable && !has_errors(step.findings);
            for (const std::string* source : trace->assets) step.assets[*source] = stamp_of_asset(*source);
            for (const std::string& name : trace->searches) step.searches[name] = stamp_of_search(name);
            for (const std::shared_ptr<Trace>& part : trace->parts) {
                const Taken own = take(part);
                step.parts.insert(own.key);
                is_reusable &= own.is_reusable;
            }
            const std::string text = Record::text_of(step);
            const uint64_t key = Stamp().add(text).add(trace->sum_of_objects).value;
            const std::scoped_lock lock(mutex);
            unjournaled += Record::line_of(key, text);
            made.steps[key] = std::move(step);
            return Taken{key, is_reusable};
        });
    }

    void record(const std::string& file, uint64_t stamp, const std::shared_ptr<Trace>& trace) {
        const trace::Scope untraced(nullptr);
        const Taken step = settings_stamp ? take(trace) : Taken{.is_reusable = false};
        const Record::Output output{step.is_reusable ? stamp : 0, step.key};
        const std::scoped_lock lock(mutex);
        made.outputs[file] = output;
        // Without it a killed run only has more to do again.
        Report().attempt(Level::info, {}, [&] {
            Record::add_to_journal(folder, std::exchange(unjournaled, {}) + Record::line_of(file, output));
        });
    }

    const Inputs& inputs;
    const ConvertOptions& options;
    OutputFolder folder{options.output};
    std::optional<uint64_t> settings_stamp = stamp_of_settings(inputs, options);
    uint64_t run_stamp = settings_stamp ? Stamp{*settings_stamp}.add(stamp_of_inputs(inputs, options)).value : 0;

    const Library* library = nullptr;
    uint64_t common_stamp = 0;
    /// Of the work that belongs to no one output.
    std::shared_ptr<Trace> common;
    Record earlier;
    OnceMap<std::string, uint64_t> asset_stamps;
    OnceMap<std::string, uint64_t> search_stamps;
    OnceMap<std::shared_ptr<Trace>, Taken> taken;

    std::mutex mutex;
    std::map<uint64_t, bool> verdicts;
    Record made;
    std::string unjournaled;
    /// The steps of the outputs that are kept.
    std::vector<uint64_t> reused;
    /// Those with all their parts, but for what this run has done too.
    std::set<uint64_t> replayed;
};

Reuse::Reuse(const Inputs& inputs, const ConvertOptions& options) : state_(new State{inputs, options}) {}

Reuse::~Reuse() = default;

std::optional<Outcome> Reuse::outcome_if_unchanged() {
    if (state_->options.force || !state_->settings_stamp) return std::nullopt;
    std::optional<Record::Run> run = Record::read_run(state_->folder);
    if (!run || run->stamp != state_->run_stamp || !has_its_files(run->whole, state_->folder)) return std::nullopt;
    Report warnings;
    warnings.add(run->whole.findings);
    Outcome outcome = outcome_of(warnings);
    outcome.files = std::move(run->outputs);
    outcome.unchanged = outcome.files.size();
    return outcome;
}

trace::Scope Reuse::begin(const Library& library) {
    State& state = *state_;
    state.library = &library;
    if (state.settings_stamp) state.common_stamp = Stamp{*state.settings_stamp}.add(library.stamp_of_untraced()).value;
    state.earlier = Record::read(state.folder);
    // Now, before this run writes any of the files that outputs share.
    std::erase_if(state.earlier.steps, [&](const auto& step) { return !has_its_files(step.second, state.folder); });
    state.common = std::make_shared<Trace>(library.report());
    return trace::Scope(state.common.get());
}

bool Reuse::make(const std::string& file, uint64_t stamp_of_roots, const std::function<void()>& write) {
    State& state = *state_;
    const uint64_t stamp = Stamp{state.common_stamp}.add(stamp_of_roots).value;
    const auto earlier = state.earlier.outputs.find(file);
    if (!state.options.force && state.settings_stamp && earlier != state.earlier.outputs.end() &&
        earlier->second.stamp == stamp) {
        const trace::Scope untraced(nullptr);
        if (state.is_current(earlier->second.step)) {
            const std::scoped_lock lock(state.mutex);
            state.reused.push_back(earlier->second.step);
            return false;
        }
    }
    const auto trace = std::make_shared<Trace>(state.library->report());
    const trace::Scope scope(trace.get());
    try {
        write();
    } catch (...) {
        trace->is_reusable = false;
        state.record(file, stamp, trace);
        throw;
    }
    state.record(file, stamp, trace);
    return true;
}

void Reuse::report_reused() {
    State& state = *state_;
    if (state.reused.empty()) return;
    const trace::Scope untraced(nullptr);
    for (const std::shared_ptr<Trace>& part : state.common->parts) state.take(part);
    for (std::vector<uint64_t> pending = state.reused; !pending.empty();) {
        const uint64_t key = pending.back();
        pending.pop_back();
        if (state.made.steps.contains(key) || !state.replayed.insert(key).second) continue;
        const Record::Step& step = state.earlier.steps.at(key);
        state.library->report().add(step.findings);
        pending.insert(pending.end(), step.parts.begin(), step.parts.end());
    }
}

void Reuse::finish(const std::vector<std::string>& outputs) {
    State& state = *state_;
    const trace::Scope untraced(nullptr);
    Report& report = state.library->report();
    std::optional<Record::Run> run;
    if (Report::Contents findings = report.contents(); state.settings_stamp && !has_errors(findings)) {
        std::erase_if(findings.entries, [](const auto& entry) { return entry.first.level == Level::info; });
        run = {state.run_stamp, outputs, {.file_sizes = state.common->file_sizes, .findings = {findings.entries}}};
        const auto add_files = [&](const Record::Step& step) {
            run->whole.file_sizes.insert(step.file_sizes.begin(), step.file_sizes.end());
        };
        for (const auto& [key, step] : state.made.steps) add_files(step);
        for (const uint64_t key : state.replayed) add_files(state.earlier.steps.at(key));
    }
    state.made.steps.merge(state.earlier.steps);
    state.made.outputs.merge(state.earlier.outputs);
    Report().attempt(Level::info, {}, [&] { state.made.write(state.folder, run); });
}

size_t Reuse::reused_count() const {
    return state_->reused.size();
}

} // namespace unprefab
