#include "api/reuse/reuse.hpp"

#include "api/inputs/run.hpp"
#include "api/output/trace_summaries.hpp"
#include "api/reuse/recorded_images.hpp"
#include "api/reuse/stamps.hpp"
#include "base/hash.hpp"
#include "base/once.hpp"
#include "base/trace_contents.hpp"
#include "storage/platform.hpp"

#include <algorithm>
#include <utility>

namespace unprefab {
namespace {

/// The next attempt may go otherwise even if no input changes.
bool has_chance_failure(const Report::Contents& findings) {
    return has_errors(findings) || std::ranges::any_of(findings.entries, [](const auto& entry) {
               return entry.first.code == Code::read_failed;
           });
}

bool tells_of_a_change_to_the_folder(Code code) {
    return code == Code::name_taken || code == Code::edited_file || code == Code::stale_output;
}

} // namespace

struct Reuse::State {
    /// What a trace has become in the record.
    struct RecordedStep {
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
        const auto found = earlier->steps.find(key);
        if (found == earlier->steps.end() || depth > deepest) return false;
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

    RecordedStep record_step(const std::shared_ptr<Trace>& trace) {
        return recorded_steps.get(trace, [&] {
            Record::Step step{.file_sizes = trace->file_sizes};
            const bool has_failed = has_chance_failure(trace->findings.contents());
            bool is_reusable = trace->is_reusable && !has_failed;
            for (const std::string* source : trace->assets) step.assets[*source] = stamp_of_asset(*source);
            for (const std::string& name : trace->searches) step.searches[name] = stamp_of_search(name);
            for (const std::shared_ptr<Trace>& part : trace->parts) {
                const RecordedStep own = record_step(part);
                step.parts.insert(own.key);
                is_reusable &= own.is_reusable;
            }
            const uint64_t key = Record::seal(step, trace->sum_of_objects);
            const std::scoped_lock lock(mutex);
            has_any_failed |= has_failed;
            unjournaled += step.line;
            made.steps[key] = std::move(step);
            return RecordedStep{key, is_reusable};
        });
    }

    /// Calls `visit` for the steps of the kept outputs and each of their parts, once.
    void for_each_kept_step(const std::function<void(const Record::Step&)>& visit) const {
        std::set<uint64_t> seen;
        for (std::vector<uint64_t> pending = kept_steps; !pending.empty();) {
            const Record::Step& step = earlier->steps.at(pending.back());
            const bool is_new = seen.insert(pending.back()).second;
            pending.pop_back();
            if (!is_new) continue;
            visit(step);
            pending.insert(pending.end(), step.parts.begin(), step.parts.end());
        }
    }

    uint64_t run_stamp() const {
        return Stamp{settings_stamp.value_or(0)}.add(stamp_of_request(inputs, options)).value;
    }

    const Inputs& inputs;
    const ConvertOptions& options;
    OutputFolder folder{options.output};
    /// None if nothing can be reused.
    std::optional<uint64_t> settings_stamp = stamp_of_settings(inputs, options);

    std::vector<const Volume*> input_folders;
    const Library* library = nullptr;
    uint64_t common_stamp = 0;
    Record* earlier = nullptr;
    std::optional<RecordedImages> images;
    OnceMap<std::string, uint64_t> asset_stamps;
    OnceMap<std::string, uint64_t> search_stamps;
    OnceMap<std::shared_ptr<Trace>, RecordedStep> recorded_steps;

    std::mutex mutex;
    /// Whether each step of the earlier record is still current.
    std::map<uint64_t, bool> verdicts;
    Record made;
    bool has_any_failed = false;
    std::shared_ptr<File> journal;
    std::string unjournaled;
    /// One for each output that is kept.
    std::vector<uint64_t> kept_steps;
    SideProducts side_products;
};

Reuse::Reuse(const Inputs& inputs, const ConvertOptions& options) : state_(new State{inputs, options}) {}

Reuse::~Reuse() = default;

std::optional<Outcome> Reuse::outcome_if_unchanged() {
    const State& state = *state_;
    if (state.options.force || !state.settings_stamp) return std::nullopt;
    std::optional<Record::Run> run = Record::read_run(state.folder);
    if (!run || run->stamp != state.run_stamp() ||
        run->files_stamp != InputFilesStamp(state.inputs, state.folder.path(), run->file_sizes).of_disk())
        return std::nullopt;
    Report warnings;
    warnings.add(run->warnings);
    Outcome outcome = outcome_of(warnings);
    outcome.files = std::move(run->outputs);
    outcome.unchanged = outcome.files.size();
    return outcome;
}

void Reuse::note_volume(const Volume& volume) {
    if (volume.kind == Volume::Kind::folder) state_->input_folders.push_back(&volume);
}

void Reuse::begin(const Library& library, Record& record) {
    State& state = *state_;
    state.library = &library;
    state.earlier = &record;
    if (!state.settings_stamp) return;
    state.common_stamp = Stamp{*state.settings_stamp}.add(library.stamp_of_untraced()).value;
    if (state.options.embed) return;
    state.images.emplace(state.folder, state.options.force ? Record::Images() : record.images, state.common_stamp,
                         [&state](const std::string& source) { return state.stamp_of_asset(source); });
}

EarlierImages* Reuse::earlier_images() {
    return state_->images ? &*state_->images : nullptr;
}

bool Reuse::try_to_keep(const std::string& file, uint64_t stamp_of_roots) {
    State& state = *state_;
    const trace::Scope untraced(nullptr);
    const auto earlier = state.earlier->outputs.find(file);
    if (state.options.force || !state.settings_stamp || earlier == state.earlier->outputs.end() ||
        earlier->second.stamp != Stamp{state.common_stamp}.add(stamp_of_roots).value ||
        !state.is_current(earlier->second.step))
        return false;
    const std::scoped_lock lock(state.mutex);
    state.kept_steps.push_back(earlier->second.step);
    merge(state.side_products, earlier->second.side_products);
    return true;
}

void Reuse::note_made(const std::string& file, uint64_t stamp_of_roots, const std::shared_ptr<Trace>& trace,
                      SideProducts products) {
    State& state = *state_;
    const trace::Scope untraced(nullptr);
    const bool is_worth_stamping = state.settings_stamp && !has_errors(trace->findings.contents());
    const State::RecordedStep step =
        is_worth_stamping ? state.record_step(trace) : State::RecordedStep{.is_reusable = false};
    const Record::Output output{step.is_reusable ? Stamp{state.common_stamp}.add(stamp_of_roots).value : 0, step.key,
                                products};
    const std::scoped_lock lock(state.mutex);
    state.made.outputs[file] = output;
    merge(state.side_products, std::move(products));
    // Without it a killed run only has more to do again.
    Report().attempt(Level::info, {}, [&] {
        if (!state.journal) state.journal = Record::open_journal(state.folder);
        state.journal->append(as_bytes(std::exchange(state.unjournaled, {}) + Record::line_of(file, output)));
    });
}

std::set<std::string> Reuse::assets_read_by_kept() const {
    std::set<std::string> sources;
    state_->for_each_kept_step([&](const Record::Step& step) {
        for (const auto& [source, stamp] : step.assets) sources.insert(source);
    });
    return sources;
}

std::optional<Record::Run> Reuse::finish(const std::vector<std::string>& outputs, const Trace& common) {
    State& state = *state_;
    Report::Contents findings = state.library->report().contents();
    std::erase_if(findings.entries, [](const auto& entry) { return entry.first.level == Level::info; });
    const bool has_news = std::ranges::any_of(
        findings.entries, [](const auto& entry) { return tells_of_a_change_to_the_folder(entry.first.code); });
    std::optional<Record::Run> run;
    if (state.settings_stamp && !has_errors(findings) && !state.has_any_failed && !has_news) {
        run = {.stamp = state.run_stamp(), .outputs = outputs, .warnings = {std::move(findings.entries)}};
        const auto add_files = [&](const auto& work) {
            run->file_sizes.insert(work.file_sizes.begin(), work.file_sizes.end());
        };
        for_each_part(common, add_files);
        for (const auto& [key, step] : state.made.steps) add_files(step);
        state.for_each_kept_step(add_files);
        run->files_stamp = InputFilesStamp(state.inputs, state.folder.path(), run->file_sizes).of(state.input_folders);
        for (auto& [finding, seen] : run->warnings.entries) seen.ids.clear();
    }
    state.journal = nullptr;
    if (state.images) state.earlier->images = state.images->for_next_run();
    state.earlier->steps.merge(state.made.steps);
    for (const auto& [file, output] : state.made.outputs) state.earlier->outputs[file] = output;
    return run;
}

const SideProducts& Reuse::side_products() const {
    return state_->side_products;
}

size_t Reuse::kept_count() const {
    return state_->kept_steps.size();
}

} // namespace unprefab
