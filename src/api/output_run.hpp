#pragma once

#include "api/run.hpp"
#include "writers/manifest.hpp"

namespace unprefab {

/// The part of a command that fills an output folder: its tasks, its manifest and its report.
class OutputRun {
public:
    /// Throws Error if the folder cannot be added to.
    OutputRun(const Library& library, const RecipeRun& recipe, const std::string& path, Progress progress);

    const OutputFolder& folder() const { return folder_; }

    struct Task {
        /// For the report, if it fails.
        std::string source;
        /// Writes files, and returns their rows.
        std::function<std::vector<ManifestRow>()> write;
    };

    /// Runs the tasks on all threads, then writes the manifest and the report. Returns the files of the new rows.
    /// A cancelled run starts no further task, but still does the rest.
    std::vector<std::string> complete(std::span<const Task> tasks, const std::function<void()>& after_tasks = {});

private:
    void write_report() const;

    const Library& library_;
    OutputFolder folder_;
    Manifest manifest_;
    Progress progress_;
};

} // namespace unprefab
