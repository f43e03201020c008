#include "commands.hpp"

namespace unprefab::cli {

void add_help(Command& program) {
    using Write = std::string (*)(const std::vector<CommandHelp>&);
    const auto write = std::make_shared<Write>(man_page);
    Command command = program.subcommand("generate", "Print the man page, or the completions for a shell");
    command.choice<Write>(
        "WHAT", *write,
        {{"man", man_page}, {"bash", bash_completions}, {"zsh", zsh_completions}, {"fish", fish_completions}},
        "Default: man");
    command.on_run([write, program] {
        print_result((*write)(program.help_of_commands()));
        return conclude({}, {});
    });
}

} // namespace unprefab::cli
