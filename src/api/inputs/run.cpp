#include "api/inputs/run.hpp"

#include "api/output/known_guids.hpp"

namespace unprefab {
namespace {

LibrarySettings library_settings(const Inputs& inputs, Opening opening, RecipeRun& recipe, const WatchVolume& watch) {
    LibrarySettings settings{.inputs = inputs.paths,
                             .id_tables = inputs.id_tables,
                             .layout_files = inputs.layouts,
                             .unity_version = UnityVersion::parse(inputs.unity_version),
                             .memory_budget = inputs.memory,
                             .assembly_folders = inputs.assemblies,
                             .catalogs = {.select = inputs.select, .opens_bundles = opening != Opening::catalogs_only},
                             .name_encoding = inputs.name_encoding,
                             .blender = inputs.blender};
    recipe.prepare(settings);
    if (watch)
        settings.plan_volume = [watch, plan = settings.plan_volume](const Volume& volume) {
            watch(volume);
            return plan(volume);
        };
    return settings;
}

} // namespace

OpenInputs::OpenInputs(const Inputs& inputs, Opening opening, Report& report, const WatchVolume& watch)

    : pool(inputs.jobs, inputs.is_cancelled), recipe(inputs, opening == Opening::roots_only, report),
      library(library_settings(inputs, opening, recipe, watch), report, pool) {
    recipe.finish(library);
}

bool attempt_task(Report& report, Subject subject, const std::function<void()>& work) {
    try {
        return report.attempt(Level::error, subject, work);
    } catch (const OutputFailure& failure) {
        report.add(Level::error, failure.cause, subject);
    } catch (const std::bad_alloc&) {
        constexpr bool is_web_page = sizeof(size_t) < sizeof(uint64_t);
        report.add(Level::error, Code::limit_exceeded, subject,
                   is_web_page ? "the page ran out of memory, of which it has 4 GB; choose less, or use the program"
                               : "the machine ran out of memory; try fewer --jobs, or a smaller --memory");
    } catch (const std::exception& unexpected) {
        report.add(Level::error, Code::read_failed, subject, unexpected.what());
    }
    return false;
}

bool attempt_command(Report& report, const std::function<void()>& work) {
    try {
        return attempt_task(report, {}, work);
    } catch (const Cancelled&) {
        report.add(Level::error, Code::cancelled, {}, "the run was cancelled");
        return false;
    }
}

Outcome run_command(const Inputs& inputs, const std::function<std::vector<std::string>(const Library&)>& command,
                    Opening opening) {
    return run_command(inputs, [&](const Library& library, RecipeRun&) { return command(library); }, opening);
}

Outcome run_command(const Inputs& inputs,
                    const std::function<std::vector<std::string>(const Library&, RecipeRun&)>& command, Opening opening,
                    const WatchVolume& watch) {
    Report report;
    std::vector<std::string> files;
    attempt_command(report, [&] {
        OpenInputs open(inputs, opening, report, watch);
        files = command(open.library, open.recipe);
    });
    Outcome outcome = outcome_of(report);
    outcome.files = std::move(files);
    return outcome;
}

bool has_errors(const Report::Contents& report) {
    return !report.entries.empty() && report.entries.begin()->first.level == Level::error;
}

void report_nothing_to_do(const Library& library, std::string_view message) {
    if (has_errors(library.report().contents())) return;
    const std::span<const Library::Input> inputs = library.inputs();
    library.report().add(Level::error, Code::no_match, {inputs.size() == 1 ? inputs.front().name : std::string()},
                         std::string(message));
}

Outcome outcome_of(const Report& report) {
    Outcome outcome;
    for (const auto& [finding, seen] : with_known_guids_named(report.contents()).entries)
        if (finding.level != Level::info)
            (finding.level == Level::error ? outcome.errors : outcome.warnings)
                .push_back({std::string(name_of(finding.code)), finding.asset, finding.message});
    return outcome;
}

std::string_view version() {
    return UNPREFAB_VERSION;
}

} // namespace unprefab
