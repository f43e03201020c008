#pragma once

#include "base/report.hpp"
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
        Report::Contents findings;
        /// Not stored: when its record was written. A file that is newer has been changed by someone else.
        int64_t recorded = INT64_MAX;
    };
    struct Output {
        /// Of the settings and its roots; 0 if it must always be made again.
        uint64_t stamp = 0;
        uint64_t step = 0;
    };
    /// The last run, if it had no error.
    struct Run {
        /// Of the settings and the inputs' files.
        uint64_t stamp = 0;
        std::vector<std::string> outputs;
        /// Its files are all that the run wrote or kept, and its findings the warnings.
        Step whole;
    };

    std::map<uint64_t, Step> steps;
    /// By file.
    std::map<std::string, Output> outputs;

    static std::optional<Run> read_run(const OutputFolder& folder);
    /// Also takes up the journal of a run that was killed.
    static Record read(const OutputFolder& folder);

    static std::string text_of(const Step& step);
    // A journal is such lines, of which a later one counts.
    static std::string line_of(uint64_t key, std::string_view text_of_step);
    static std::string line_of(const std::string& file, const Output& output);
    static void add_to_journal(const OutputFolder& folder, std::string_view lines);

    /// Leaves out the steps that no output needs, and ends the journal.
    void write(const OutputFolder& folder, const std::optional<Run>& run) const;
};

} // namespace unprefab
