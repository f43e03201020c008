#include "help.hpp"
#include "unprefab/unprefab.hpp"

#include <fmt/core.h>

#include <utility>

namespace unprefab::cli {
namespace {

constexpr std::string_view opening = R"(.SH NAME
unprefab \- get 3D content out of Unity's files as glTF
.SH SYNOPSIS
.B unprefab
.I COMMAND
.RI [ ARGUMENTS ]
.br
.B unprefab
.IR INPUT ...
.SH DESCRIPTION
Reads a Unity project, a .unitypackage, AssetBundles, Addressables or a game's data folder, with no Unity installed.
Writes glTF scenes, a manifest, and a report of all that was left out.
Inputs are told by their content and are only ever read; several form one namespace.
Given inputs and no command, it converts them into a folder beside the first.
.SH COMMANDS
)";

constexpr std::string_view closing = R"(.SH EXIT STATUS
.TP
.B 0
Every output was written. There may be warnings.
.TP
.B 1
An input is damaged or not recognised, an output failed, or nothing matched.
.TP
.B 2
The command line is wrong.
.SH ENVIRONMENT
.TP
.B UNPREFAB_RECIPES
The folder of your own recipes, by default ~/.config/unprefab/recipes.
.TP
.B TMPDIR
Where unpacked data goes that outgrows \-\-memory.
.SH EXAMPLES
.nf
unprefab convert Pack.unitypackage \-o out
unprefab convert "Some Game" \-\-select Door.prefab \-o out
unprefab view out
.fi
)";

std::string roff(std::string_view text) {
    std::string escaped = "\\&";
    // A long list of choices may be broken after a bar.
    for (const char c : text) escaped += c == '-' ? "\\-" : c == '\\' ? "\\e" : c == '|' ? "|\\:" : std::string(1, c);
    return escaped;
}

std::string heading_of(const CommandHelp::Option& option) {
    std::string heading;
    for (const std::string& name : option.names) heading += (heading.empty() ? "" : ", ") + name;
    for (char separator = ' '; const std::string& choice : option.choices)
        heading += std::exchange(separator, '|') + choice;
    return option.takes_value && option.choices.empty() && !option.is_positional() ? heading + " VALUE" : heading;
}

} // namespace

std::string man_page(const std::vector<CommandHelp>& commands) {
    std::string page = fmt::format(".TH UNPREFAB 1 \"\" \"unprefab {}\"\n{}", version(), opening);
    for (const CommandHelp& command : commands) {
        page += fmt::format(".SS {}\n{}.\n", command.name, roff(command.text));
        for (const CommandHelp::Option& option : command.options)
            page += fmt::format(".TP\n.B {}\n{}\n", roff(heading_of(option)), roff(option.text));
    }
    return page.append(closing);
}

} // namespace unprefab::cli
