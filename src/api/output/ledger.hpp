#pragma once

#include "api/output/manifest.hpp"
#include "api/output/owned_files.hpp"

#include <list>

namespace unprefab {

/// What runs have put in an output folder: the files, the outputs that need them, the input that each output came
/// from, and its part of the report. Unlike the Record it is no cache, and the same runs give it the same bytes.
class Ledger {
public:
    /// A project, package, archive or game.
    struct Input {
        /// All by which it has been given.
        std::set<std::string> names;
        /// It stands for all inputs of the outputs that only the manifest told of.
        bool is_unknown = false;
        /// The findings that belong to no one output, as keys of `shared_findings`, by what the run was asked to do.
        std::map<std::string, uint64_t> findings;
    };

    /// A root in one format, or an extracted asset.
    struct Output {
        /// A key of `inputs`.
        std::string input;
        /// Without its file.
        ManifestRow row;
        /// Tells apart the outputs of one input whose rows are alike.
        size_t number = 0;
        /// Such as ".glb". Empty for an extracted asset.
        std::string format;
        /// Of its asset, if that has a .meta.
        std::string guid;
        /// A hash of its asset, by which to know it in another input.
        uint64_t content = 0;
        /// The file or bundle that held its asset, below the input. None for a combined scene.
        std::optional<std::string> holder;
        /// Those with a row in the manifest. Empty if it could not be written.
        std::set<std::string> files;
        /// The further files that it needs, which other outputs may share.
        std::set<std::string> uses;
        Report::Contents findings;
        /// Keys of `shared_findings`: those of work, such as a material, that counts once however many use it.
        std::set<uint64_t> shared_findings;
        /// Why the last attempt to write it again failed.
        Report::Contents failure;
    };

    /// Reads the folder's ledger, with the journal of a run that was killed. Throws Error if it is of a later format.
    explicit Ledger(const OutputFolder& folder);

    OwnedFiles files;
    std::map<std::string, Input> inputs;
    std::list<Output> outputs;
    /// Outputs that have left the manifest, but whose files are still there.
    std::list<Output> dropped;
    std::map<uint64_t, Report::Contents> shared_findings;

    /// A key that no input has yet.
    std::string new_input_key(const std::string& name) const;

    /// The files that these outputs have or use.
    static std::set<std::string> files_of(const std::list<Output>& some);

    // These add to the journal too, so that a kill loses nothing. Any thread may call them. They throw Error.
    /// Notes a file, and calls `put_in_place` to give it its name.
    void add_file(const std::string& path, FileDigest digest, const std::function<void()>& put_in_place);
    /// Returns their key. `work` tells apart equal findings that are each to count.
    uint64_t add_shared_findings(const Report::Contents& findings, uint64_t work = 0);
    /// Only the journal gets it: the caller puts it in `outputs` once no other thread reads those.
    void journal_output(const Output& output);

    /// Leaves out the inputs and findings that no output needs, and ends the journal.
    void write();

private:
    void read_line(Value line);
    void take_up_journal();
    void journal(std::string_view lines);

    const OutputFolder& folder_;
    std::mutex mutex_;
    std::shared_ptr<File> journal_;
    std::string unjournaled_;
    std::set<std::string> journaled_inputs_;
};

/// The same for the rows of one root or asset, whatever their file, and in every run.
std::string identity_of(const ManifestRow& row);

} // namespace unprefab
