#include "api/output_run.hpp"

#include "formats/json_copy.hpp"
#include "storage/sha256.hpp"
#include "writers/report_files.hpp"

namespace unprefab {

OutputRun::OutputRun(const Library& library, const RecipeRun& recipe, const std::string& path, Progress progress)
    : library_(library), folder_(path), manifest_(folder_), progress_(std::move(progress)) {
    if (!recipe.recipe()) return;
    JsonWriter metadata;
    if (recipe.recipe()->metadata) copy_json(metadata, recipe.recipe()->metadata);
    manifest_.set_recipe(recipe.recipe()->name, recipe.shared_id(), metadata.take());
}

std::vector<std::string> OutputRun::complete(std::span<const Task> tasks, const std::function<void()>& after_tasks) {
    Report& report = library_.report();
    const std::span<const Library::Input> inputs = library_.inputs();
    if (tasks.empty()) {
        // A mistyped name is not to cost an earlier run its report.
        if (!manifest_.has_earlier_runs()) write_report();
        return {};
    }

    std::vector<std::string> hashes(inputs.size());
    std::vector<std::vector<ManifestRow>> rows(tasks.size());
    std::mutex progress_mutex;
    size_t done = 0;
    const auto run_task = [&](size_t i) {
        if (i < inputs.size()) {
            if (inputs[i].package)
                attempt_task(report, {inputs[i].name}, [&] { hashes[i] = sha256_of(*inputs[i].package); });
            return;
        }
        const size_t task = i - inputs.size();
        attempt_task(report, {tasks[task].source}, [&] { rows[task] = tasks[task].write(); });
        const std::scoped_lock lock(progress_mutex);
        if (progress_) progress_(++done, tasks.size());
    };
    attempt_command(report, [&] { library_.pool().for_each(inputs.size() + tasks.size(), run_task); });

    std::vector<std::string> files;
    for (size_t i = 0; i < inputs.size(); ++i) manifest_.add_source(inputs[i].name, hashes[i]);
    for (const std::vector<ManifestRow>& written : rows) {
        for (const ManifestRow& row : written) {
            manifest_.add_output(row);
            files.push_back(row.file);
        }
    }
    if (after_tasks) report.attempt(Level::error, {}, after_tasks);
    report.attempt(Level::error, {}, [&] { manifest_.write(); });
    write_report();
    return files;
}

void OutputRun::write_report() const {
    library_.report().attempt(Level::error, {}, [&] {
        const Report::Contents contents = library_.report().contents();
        folder_.write("report.json", as_bytes(report_json(contents)));
        folder_.write("report.html", as_bytes(report_html(contents)));
    });
}

} // namespace unprefab
