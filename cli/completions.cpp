#include "help.hpp"

#include <fmt/core.h>

namespace unprefab::cli {
namespace {

std::string with_separator(const std::vector<std::string>& words, std::string_view separator) {
    std::string text;
    for (const std::string& word : words) text.append(text.empty() ? "" : separator).append(word);
    return text;
}

std::string first_word(const CommandHelp& command) {
    return command.name.substr(0, command.name.find(' '));
}

/// What may be typed after a command's first word, besides files and options.
std::vector<std::string> further_words(const CommandHelp& command) {
    if (const size_t space = command.name.find(' '); space != std::string::npos)
        return {command.name.substr(space + 1)};
    for (const CommandHelp::Option& option : command.options)
        if (option.is_positional()) return option.choices;
    return {};
}

std::string for_fish(std::string_view text) {
    std::string quoted = "'";
    for (const char c : text) quoted.append(c == '\'' || c == '\\' ? "\\" : "").push_back(c);
    return quoted + "'";
}

} // namespace

std::string bash_completions(const std::vector<CommandHelp>& commands) {
    std::vector<std::string> names;
    std::string cases;
    for (const CommandHelp& command : commands) {
        const std::string& name = names.emplace_back(first_word(command));
        std::vector<std::string> flags{"--help"};
        for (const CommandHelp::Option& option : command.options) {
            if (option.is_positional()) continue;
            flags.push_back(option.names.back());
            if (!option.choices.empty())
                cases += fmt::format("    \"{} {} \"*) words='{}' ;;\n", name, flags.back(),
                                     with_separator(option.choices, " "));
        }
        cases += fmt::format("    \"{} \"*\" -\"*) words='{}' ;;\n", name, with_separator(flags, " "));
        if (const std::vector<std::string> words = further_words(command); !words.empty())
            cases += fmt::format("    \"{0} {0} \"*) words='{1}' ;;\n", name, with_separator(words, " "));
    }
    return fmt::format(R"(_unprefab() {{
    local words= typed=${{COMP_WORDS[COMP_CWORD]}}
    case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}} $typed" in
{}    esac
    ((COMP_CWORD == 1)) && words='{} --help --version'
    COMPREPLY=($(compgen -W "$words" -- "$typed"))
}}
complete -o default -F _unprefab unprefab
)",
                       cases, with_separator(names, " "));
}

std::string zsh_completions(const std::vector<CommandHelp>& commands) {
    std::vector<std::string> names;
    std::string cases;
    for (const CommandHelp& command : commands) {
        cases += fmt::format("{})\n    _arguments --help", names.emplace_back(first_word(command)));
        for (const CommandHelp::Option& option : command.options) {
            if (option.is_positional()) continue;
            const std::string values =
                option.choices.empty() ? "_files" : "(" + with_separator(option.choices, " ") + ")";
            cases += fmt::format(" '*{}{}'", option.names.back(), option.takes_value ? ":value:" + values : "");
        }
        if (const std::vector<std::string> words = further_words(command); !words.empty())
            cases += fmt::format(" '1:word:({})'", with_separator(words, " "));
        cases += " '*:file:_files' ;;\n";
    }
    return fmt::format(R"(#compdef unprefab
if ((CURRENT == 2)); then
    compadd -- {} --help --version
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                       with_separator(names, " "), cases);
}

std::string fish_completions(const std::vector<CommandHelp>& commands) {
    std::string text;
    for (const CommandHelp& command : commands) {
        const std::string name = first_word(command);
        text +=
            fmt::format("complete -c unprefab -n __fish_use_subcommand -f -a {} -d {}\n", name, for_fish(command.text));
        const std::string start = fmt::format("complete -c unprefab -n '__fish_seen_subcommand_from {}'", name);
        if (const std::vector<std::string> words = further_words(command); !words.empty())
            text += fmt::format("{} -a '{}'\n", start, with_separator(words, " "));
        for (const CommandHelp::Option& option : command.options) {
            if (option.is_positional()) continue;
            const std::string value = !option.choices.empty() ? " -x -a '" + with_separator(option.choices, " ") + "'"
                                      : option.takes_value    ? " -r"
                                                              : "";
            text +=
                fmt::format("{} -l {}{} -d {}\n", start, option.names.back().substr(2), value, for_fish(option.text));
        }
    }
    return text;
}

} // namespace unprefab::cli
