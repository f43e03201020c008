#include "api/inputs/run.hpp"
#include "recipes/recipe.hpp"

#include <algorithm>

namespace unprefab {

Outcome recipes(const std::string& folder, const Print& print) {
    Report report;
    attempt_task(report, {}, [&] {
        const std::vector<Recipe> all = known_recipes(folder, report);
        size_t name_width = 0;
        size_t title_width = 0;
        for (const Recipe& recipe : all) {
            name_width = std::max(name_width, recipe.name.size());
            title_width = std::max(title_width, recipe.title.size());
        }
        for (const Recipe& recipe : all)
            print(fmt::format("{:<{}}  {:<{}}  {}\n", recipe.name, name_width, recipe.title, title_width,
                              recipe.origin.empty() ? "built in" : recipe.origin));
    });
    // A wrong recipe does not stop a conversion, but here it is what the user asks about.
    Outcome outcome = outcome_of(report);
    std::ranges::move(std::exchange(outcome.warnings, {}), std::back_inserter(outcome.errors));
    return outcome;
}

} // namespace unprefab
