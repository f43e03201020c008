#include "api/output/output_run.hpp"

#include "api/inputs/unselected.hpp"
#include "api/output/adoption.hpp"
#include "api/output/file_names.hpp"
#include "api/output/leftovers.hpp"
#include "api/output/summary_files.hpp"
#include "base/hash.hpp"
#include "base/trace_contents.hpp"
#include "formats/json_copy.hpp"
#include "storage/platform.hpp"
#include "storage/sha256.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// Such an entry tells of one run, and is not true of the folder afterwards.
bool is_passing(Code code) {
    return code == Code::no_match || code == Code::cancelled || code == Code::write_failed;
}

bool has_content(const OutputFolder& folder, const std::string& path, ByteSpan content) {
    return folder.status(path).size == content.size() && folder.digest(path) == digest_of({&content, 1});
}

std::optional<FileDigest> digest_of_first_file(const Ledger& ledger, const Ledger::Output& output) {
    return output.files.empty() ? std::nullopt : ledger.files.digest_as_written(*output.files.begin());
}

} // namespace

OutputRun::OutputRun(const Library& library, const RecipeRun& recipe, const Inputs& inputs, const std::string& path)
    : library_(library), inputs_(inputs), report_(library.report()), opening_(report_.contents()), plain_(path),
      guarded_(plain_.guarded_by([this](const std::string& file, FileDigest digest, const auto& put_in_place) {
          if (leaves_edited_files_ && ledger_.files.spare_edits(file, digest, report_)) return;
          ledger_.files.make_way(file, digest, report_);
          ledger_.add_file(file, digest, put_in_place);
      })),
      lock_(plain_.lock(inputs.is_cancelled)), real_path_(real_path(plain_.path())), manifest_(plain_), ledger_(plain_),
      record_(Record::read(plain_)), origins_(library, inputs), summaries_(library, ledger_),
      common_(std::make_shared<Trace>(report_)), tracing_(common_.get()), hashes_(library.inputs().size()) {
    adopt_manifest_rows(plain_, manifest_, ledger_);
    if (!recipe.recipe()) return;
    JsonWriter metadata;
    if (recipe.recipe()->metadata) copy_json(metadata, recipe.recipe()->metadata);
    manifest_.set_recipe(recipe.recipe()->name, recipe.shared_id(), metadata.take());
}

bool OutputRun::has_written(const Asset& asset) const {
    const std::string path = origins_.path_on_disk(asset);
    if (!path.starts_with(real_path_ + '/')) return false;
    const std::string below = path.substr(real_path_.size() + 1);
    return ledger_.files.contains(below) ? ledger_.files.state_of(below) != FileState::edited
                                         : is_summary_file(plain_, below);
}

void OutputRun::plan(Candidates candidates) {
    candidates_ = std::move(candidates);
    candidates_.filters.insert(candidates_.filters.end(), inputs_.select.begin(), inputs_.select.end());
    origins_.note_unread_files(library_);
    results_.resize(candidates_.all.size());
    earlier_.emplace(ledger_, origins_, candidates_, record_.locations);
    names_.emplace(ledger_, *earlier_, report_);
}

std::string OutputRun::write_shared(const std::string& path, ByteSpan content) {
    bool is_there = false;
    const std::string name = first_free_name(path, [&](const std::string& tried) {
        if (ledger_.files.is_foreign(tried)) return is_there = has_content(plain_, tried, content);
        return !names_->is_used_by_other_input(tried) ||
               ledger_.files.digest_as_written(tried) == digest_of({&content, 1});
    });
    if (leaves_equal_shared_files_ && ledger_.files.contains(name))
        is_there = ledger_.files.digest_as_written(name) == digest_of({&content, 1}) &&
                   ledger_.files.state_of(name) == FileState::unedited;
    is_there ? trace::note_written(name, content.size()) : guarded_.write(name, content);
    report_shared_name(path, name);
    return name;
}

std::string OutputRun::free_shared_name(const std::string& wanted) const {
    const std::string name = first_free_name(wanted, [&](const std::string& tried) {
        return !ledger_.files.is_foreign(tried) && !names_->is_used_by_other_input(tried);
    });
    report_shared_name(wanted, name);
    return name;
}

void OutputRun::report_shared_name(const std::string& wanted, const std::string& name) const {
    if (name == wanted) return;
    report_.inform(
        Code::name_taken, {wanted},
        fmt::format("this name belongs to {}, so the outputs use {}",
                    ledger_.files.is_foreign(wanted) ? "a file that unprefab did not write" : "another input's output",
                    name));
}

bool OutputRun::is_there_already(size_t candidate, const std::string& path, ByteSpan content) const {
    const Ledger::Output* own = earlier_->replaced_by(candidate);
    return (!names_->is_held(path) || (own && own->files.contains(path))) && ledger_.files.is_foreign(path) &&
           has_content(plain_, path, content);
}

bool OutputRun::can_keep(size_t candidate, const std::string& file) const {
    const Ledger::Output* own = earlier_->replaced_by(candidate);
    return own && own->files.contains(file) && !ledger_.inputs.at(own->input).is_unknown;
}

void OutputRun::keep(size_t candidate) {
    Ledger::Output output = *earlier_->replaced_by(candidate);
    earlier_->move_to_candidate(output, candidate);
    output.failure = {};
    results_[candidate] = std::make_unique<OutputResult>(OutputResult{std::move(output), OutputResult::Kind::kept});
}

std::shared_ptr<Trace> OutputRun::make(size_t candidate, const std::function<std::set<std::string>()>& write) {
    Ledger::Output output = earlier_->output_of(candidate);
    const Ledger::Output* own = earlier_->replaced_by(candidate);
    const auto earlier_digest = own ? digest_of_first_file(ledger_, *own) : std::nullopt;
    auto trace = std::make_shared<Trace>(report_);
    bool has_ended = false;
    {
        const trace::Scope scope(trace.get());
        has_ended = attempt_task(report_, {output.row.source}, [&] { output.files = write(); });
    }
    summaries_.describe(output, *trace);
    if (!output.files.empty()) {
        // Without it a killed run only has more to do again.
        Report().attempt(Level::info, {}, [&] { ledger_.journal_output(output); });
        const bool is_changed = own && digest_of_first_file(ledger_, *own) != earlier_digest;
        results_[candidate] =
            std::make_unique<OutputResult>(OutputResult{std::move(output), OutputResult::Kind::made, is_changed});
        return trace;
    }
    trace->is_reusable = false;
    if (own && !own->files.empty()) {
        Report::Contents failure{std::move(output.findings.entries)};
        std::erase_if(failure.entries, [&](const auto& entry) { return own->findings.entries.contains(entry.first); });
        output = *own;
        output.failure = std::move(failure);
    } else {
        output.uses.clear();
        // What was converted for it is not in the folder.
        if (!has_ended) output.findings.totals.clear();
    }
    results_[candidate] = std::make_unique<OutputResult>(OutputResult{std::move(output), OutputResult::Kind::failed});
    return trace;
}

void OutputRun::run_tasks(size_t count, const std::function<void(size_t)>& task, const Progress& progress) {
    has_tasks_ = count > 0;
    if (!has_tasks_) return;
    const std::span<const Library::Input> inputs = library_.inputs();
    std::mutex progress_mutex;
    size_t done = 0;
    const auto run_one = [&](size_t i) {
        if (i < inputs.size()) {
            if (inputs[i].package)
                attempt_task(report_, {inputs[i].name}, [&] { hashes_[i] = sha256_of(*inputs[i].package); });
            return;
        }
        task(i - inputs.size());
        // After the task and not before, so that none is skipped that a later, running one may wait for.
        if (plain_.is_full()) throw Cancelled();
        const std::scoped_lock lock(progress_mutex);
        if (progress) progress(++done, count);
    };
    is_stopped_ = !attempt_command(report_, [&] {
        try {
            library_.pool().for_each(inputs.size() + count, run_one);
        } catch (const Cancelled&) {
            if (!plain_.is_full()) throw;
            fail(Code::write_failed, "the disk is full, so the run has stopped; make room, and it resumes");
        }
    });
}

bool OutputRun::leaves_other_outputs() const {
    std::set<const Ledger::Output*> made;
    for (size_t candidate = 0; candidate < results_.size(); ++candidate)
        if (results_[candidate] && results_[candidate]->kind != OutputResult::Kind::failed)
            made.insert(earlier_->replaced_by(candidate));
    return std::ranges::any_of(ledger_.outputs, [&](const Ledger::Output& output) {
        return candidates_.kinds.contains(output.row.kind) && !made.contains(&output) &&
               !earlier_->has_lost_its_source(output);
    });
}

void OutputRun::store_findings_of_run(std::set<std::string> assets_read) {
    Report::Contents findings = opening_;
    for_each_part(*common_, [&](const Trace& part) { findings.add({part.findings.contents().entries}); });
    findings.totals = common_->findings.contents().totals;
    assets_read.merge(summaries_.assets_read());
    forget_warnings_about_unselected(library_, inputs_.select, findings, assets_read);
    std::erase_if(findings.entries, [](const auto& entry) { return is_passing(entry.first.code); });

    const uint64_t key = ledger_.add_shared_findings(findings);
    for (const auto& [origin, input] : earlier_->input_keys()) {
        Stamp part;
        for (const std::string& filter : candidates_.filters) part.add(filter);
        for (const std::string& path : origins_.all()[origin].requested)
            if (!path.empty()) part.add(path);
        // A run on a part of the input does not know whether the findings of other runs still hold.
        const bool is_whole = part.value == Stamp().value;
        std::map<std::string, uint64_t>& by_request = ledger_.inputs.at(input).findings;
        if (is_whole)
            std::erase_if(by_request, [&](const auto& other) { return other.first.starts_with(candidates_.command); });
        by_request[is_whole ? candidates_.command : fmt::format("{} {:x}", candidates_.command, part.value)] = key;
    }
}

void OutputRun::write_manifest(const std::vector<ManifestRow>& new_rows) {
    for (size_t i = 0; i < hashes_.size(); ++i) manifest_.add_source(library_.inputs()[i].name, hashes_[i]);
    std::set<std::string> files;
    for (const Ledger::Output& output : ledger_.outputs) {
        for (const std::string& file : output.files) {
            files.insert(file);
            if (manifest_.has_row(file)) continue;
            ManifestRow row = output.row;
            row.file = file;
            manifest_.add_output(row);
        }
    }
    manifest_.remove_rows_where([&](const std::string& file) { return !files.contains(file); });
    for (const ManifestRow& row : new_rows) manifest_.add_output(row);
    manifest_.write();
}

std::vector<std::string> OutputRun::finish(bool prune, std::set<std::string> read_by_kept) {
    if (!has_tasks_ && !earlier_->has_any_lost_its_source()) {
        // A mistyped name is not to leave a trace in the folder of an earlier run.
        if (!manifest_.has_earlier_runs()) write_report_files(plain_, ledger_, report_);
        return {};
    }
    store_findings_of_run(std::move(read_by_kept));
    const std::vector<ManifestRow> rows =
        enter_results(ledger_, *earlier_, results_, prune ? Level::info : Level::warning, report_);
    std::vector<std::string> files;
    files.reserve(rows.size());
    for (const ManifestRow& row : rows) files.push_back(row.file);
    forget_deleted_files(plain_, ledger_, {files.begin(), files.end()}, report_);
    if (prune && !is_stopped_) prune_leftovers(plain_, ledger_, report_);
    // The ledger comes first, since rows that it lacks would pass for those of an earlier release.
    if (report_.attempt(Level::error, {}, [&] { ledger_.write(); }))
        report_.attempt(Level::error, {}, [&] { write_manifest(rows); });
    write_report_files(plain_, ledger_, report_);
    return files;
}

void OutputRun::write_record(const std::optional<Record::Run>& run) const {
    if (has_tasks_ || earlier_->has_any_lost_its_source())
        Report().attempt(Level::info, {}, [&] { record_.write(plain_, run); });
}

} // namespace unprefab
