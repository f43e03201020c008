#pragma once

#include "assets/library.hpp"
#include "recipes/recipe_run.hpp"
#include "unprefab/unprefab.hpp"

namespace unprefab {

enum class Opening { all, roots_only, catalogs_only };

/// Sees each volume but a bundle as it is opened. It may be null.
using WatchVolume = std::function<void(const Volume&)>;

/// The inputs of one command, opened. `inputs` and `report` must outlive it.
struct OpenInputs {
    OpenInputs(const Inputs& inputs, Opening opening, Report& report, const WatchVolume& watch = {});

    TaskPool pool;
    RecipeRun recipe;
    Library library;
};

/// Opens the inputs and runs one command on them. Whatever it reports or throws ends up in the Outcome.
/// `command` returns the files that it wrote.
Outcome run_command(const Inputs& inputs, const std::function<std::vector<std::string>(const Library&)>& command,
                    Opening opening = Opening::all);
Outcome run_command(const Inputs& inputs,
                    const std::function<std::vector<std::string>(const Library&, RecipeRun&)>& command, Opening opening,
                    const WatchVolume& watch = {});

/// An error with this message, unless another explains it.
void report_nothing_to_do(const Library& library, std::string_view message);
bool has_errors(const Report::Contents& report);

/// The report's errors and warnings.
Outcome outcome_of(const Report& report);

/// Runs `work`. Any failure of it, lack of memory too, becomes an error about `subject`, and the result is false.
bool attempt_task(Report& report, Subject subject, const std::function<void()>& work);

/// The same for all the work of a command, which may also be cancelled.
bool attempt_command(Report& report, const std::function<void()>& work);

} // namespace unprefab
