#pragma once

#include "base/report.hpp"
#include "destinations/side_products.hpp"
#include "storage/output_folder.hpp"

#include <set>

namespace unprefab {

/// What earlier runs did in an output folder. It is only a cache: one that cannot be read counts as empty.
struct Record {
    /// A Trace, with the stamps that what it read had then.
    struct Step {
        std::map<std::string, uint64_t> assets;
        std::map<std::string, uint64_t> searches;
        std::map<std::string, uint64_t> file_sizes;
        /// Keys of `steps`.
        std::set<uint64_t> parts;
        /// As the record has it.
        std::string line;
    };
    struct Output {
        /// Of the settings and its roots; 0 if it must always be made again.
        uint64_t stamp = 0;
        uint64_t step = 0;
        SideProducts side_products;
    };
    /// An image file that took work to make.
    struct Image {
        std::string path;
        uint64_t hash = 0;
    };
    /// By their keys; see EarlierImages.
    using Images = std::map<uint64_t, Image>;
    /// The last run, if it had no error.
    struct Run {
        /// Of the settings, the selection and where the inputs lie.
        uint64_t stamp = 0;
        /// Of the inputs' files.
        uint64_t files_stamp = 0;
        std::vector<std::string> outputs;
        /// All that it wrote or kept.
        std::map<std::string, uint64_t> file_sizes;
        Report::Contents warnings;
    };

    std::map<uint64_t, Step> steps;
    /// By file.
    std::map<std::string, Output> outputs;
    Images images;
    /// For each input in the ledger, a hash of the path where it lay.
    std::map<std::string, uint64_t> locations;

    // These leave out the run, and the steps, of which a file has been changed or removed since.
    static std::optional<Run> read_run(const OutputFolder& folder);
    /// Also takes up the journal of a run that was killed.
    static Record read(const OutputFolder& folder);

    /// Gives the step its line, and returns its key: a hash of all that it holds and of `objects`, so that the same
    /// work has the same key in every run.
    static uint64_t seal(Step& step, uint64_t objects);
    static std::string line_of(const std::string& file, const Output& output);
    /// A journal holds the lines of steps and outputs, of which a later one counts.
    static std::shared_ptr<File> open_journal(const OutputFolder& folder);

    /// Leaves out the steps and images that no output needs, and ends the journal.
    void write(const OutputFolder& folder, const std::optional<Run>& run) const;
};

} // namespace unprefab
