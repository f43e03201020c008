#pragma once

#include "api/inputs/run.hpp"
#include "api/output/output_names.hpp"
#include "api/output/output_results.hpp"
#include "api/output/trace_summaries.hpp"
#include "api/reuse/record.hpp"

namespace unprefab {

/// The part of a command that fills an output folder. It holds the folder's lock, lets no write harm the user's files
/// or other outputs, and ends with a manifest and a report of all that the folder holds. The work of the command is
/// traced while it lives.
class OutputRun {
public:
    /// Waits for other runs into the folder. Throws Error if it cannot be added to.
    OutputRun(const Library& library, const RecipeRun& recipe, const Inputs& inputs, const std::string& path);

    /// A write through it is entered in the ledger, and fails rather than replace a foreign file.
    const OutputFolder& folder() const { return guarded_; }

    Record& record() { return record_; }
    /// Of the work that belongs to no one output.
    const Trace& common_trace() const { return *common_; }
    /// The asset is a file in the output folder that a run wrote, and that nobody has edited.
    bool has_written(const Asset& asset) const;

    /// Call it once, before all below.
    void plan(Candidates candidates);
    /// From now on a write to a file that the user has edited is reported and left out, and does not rename that file.
    void leave_edited_files() { leaves_edited_files_ = true; }
    /// From now on `write_shared` does not write a file that has that content already.
    void leave_equal_shared_files() { leaves_equal_shared_files_ = true; }

    // Any thread may call these, and must call `keep` or `make` for each selected candidate.

    /// Writes a file that outputs may share. Returns its path, which is another if that one is the user's.
    std::string write_shared(const std::string& path, ByteSpan content);
    /// For a shared file whose content depends on its path: `wanted`, unless that is the user's or another input's.
    std::string free_shared_name(const std::string& wanted) const;
    std::string choose_name(size_t candidate, const std::string& wanted) const {
        return names_->choose(candidate, wanted);
    }
    /// Whether the user has a file of that name with just this content, which then need not be written.
    bool is_there_already(size_t candidate, const std::string& path, ByteSpan content) const;
    /// Whether the ledger has all that `keep` needs.
    bool can_keep(size_t candidate, const std::string& file) const;
    /// Leaves the earlier output as it is.
    void keep(size_t candidate);
    /// Calls `write`, which returns the files that get a row. If it fails, the report says why and the earlier output
    /// stays. Returns its trace.
    std::shared_ptr<Trace> make(size_t candidate, const std::function<std::set<std::string>()>& write);

    /// Runs the tasks on all threads. After a full disk or a cancellation it starts no further one.
    void run_tasks(size_t count, const std::function<void(size_t)>& task, const Progress& progress);

    /// Writes the manifest and the report, and returns the files of the selected outputs. `read_by_kept` are the
    /// sources of the assets that the kept outputs were made from.
    std::vector<std::string> finish(bool prune, std::set<std::string> read_by_kept = {});

    /// Call it last: a file that is newer than the record counts as changed.
    void write_record(const std::optional<Record::Run>& run) const;

    /// For the files about the whole folder, which the ledger does not list.
    const OutputFolder& unguarded_folder() const { return plain_; }
    /// The ledger has outputs of this command's kinds that this run has neither made nor dropped.
    bool leaves_other_outputs() const;

private:
    void report_shared_name(const std::string& wanted, const std::string& name) const;
    void store_findings_of_run(std::set<std::string> assets_read);
    void write_manifest(const std::vector<ManifestRow>& new_rows);

    const Library& library_;
    const Inputs& inputs_;
    Report& report_;
    /// What opening the inputs has found.
    Report::Contents opening_;
    OutputFolder plain_;
    OutputFolder guarded_;
    std::shared_ptr<void> lock_;
    std::string real_path_;
    Manifest manifest_;
    Ledger ledger_;
    Record record_;
    Origins origins_;
    TraceSummaries summaries_;
    std::shared_ptr<Trace> common_;
    trace::Scope tracing_;

    Candidates candidates_;

    std::optional<EarlierOutputs> earlier_;
    std::optional<OutputNames> names_;
    OutputResults results_;
    /// For each of the library's inputs; empty unless it is a package.
    std::vector<std::string> hashes_;
    bool has_tasks_ = false;
    bool is_stopped_ = false;
    bool leaves_edited_files_ = false;
    bool leaves_equal_shared_files_ = false;
};

} // namespace unprefab
