#pragma once

#include <string>
#include <vector>

namespace unprefab::cli {

/// What was declared of a command, from which the man page and the shell completions are made.
struct CommandHelp {
    struct Option {
        /// With their dashes, the long one last; or one name without for a positional argument.
        std::vector<std::string> names;
        std::string text;
        bool takes_value = false;
        std::vector<std::string> choices;

        bool is_positional() const { return !names.front().starts_with('-'); }
    };

    /// The words after the program's name, such as "layouts learn".
    std::string name;
    std::string text;
    std::vector<Option> options;
};

std::string man_page(const std::vector<CommandHelp>& commands);
std::string bash_completions(const std::vector<CommandHelp>& commands);
std::string zsh_completions(const std::vector<CommandHelp>& commands);
std::string fish_completions(const std::vector<CommandHelp>& commands);

} // namespace unprefab::cli
