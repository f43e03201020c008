#include "commands.hpp"

namespace unprefab::cli {

void add_compare(Command& program) {
    Command command = program.subcommand("compare", "Show where two conversions differ: objects, bounds, materials");
    const auto folders = std::make_shared<std::pair<std::string, std::string>>();
    command.required("FIRST", folders->first, "An output folder of `convert`");
    command.required("SECOND", folders->second, "Another");
    command.on_run([folders] {
        const Comparison result = compare(folders->first, folders->second, print_result);
        return conclude(result.outcome, {}) == 0 && result.differences == 0 ? 0 : 1;
    });
}

} // namespace unprefab::cli
