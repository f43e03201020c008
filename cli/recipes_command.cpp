#include "commands.hpp"

#include <cstdlib>

namespace unprefab::cli {

std::string user_recipe_folder() {
    constexpr std::pair<const char*, const char*> places[] = {{"UNPREFAB_RECIPES", ""},
                                                              {"XDG_CONFIG_HOME", "/unprefab/recipes"},
                                                              {"APPDATA", "/unprefab/recipes"},
                                                              {"HOME", "/.config/unprefab/recipes"}};
    for (const auto& [variable, below] : places)
        if (const char* folder = std::getenv(variable); folder && *folder != 0) return std::string(folder) + below;
    return {};
}

void add_recipes(Command& program) {
    program.subcommand("recipes", "List the game recipes, and where each was read from").on_run([] {
        return conclude(recipes(user_recipe_folder(), print_result), {});
    });
}

} // namespace unprefab::cli
