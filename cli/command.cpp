#include "command.hpp"

#include "cpp2il.hpp"
#include "dropped.hpp"
#include "interruption.hpp"
#include "system.hpp"

#include <CLI/CLI.hpp>

namespace unprefab::cli {

Command Command::subcommand(const std::string& name, const std::string& help) {
    app_.require_subcommand(1);
    return {*app_.add_subcommand(name, help), status_};
}

void Command::flag(const std::string& name, bool& value, const std::string& help) {
    app_.add_flag(name, value, help);
}

void Command::required(const std::string& name, std::string& value, const std::string& help) {
    app_.add_option(name, value, help)->required();
}

void Command::option(const std::string& name, std::string& value, const std::string& help) {
    app_.add_option(name, value, help);
}

void Command::positive(const std::string& name, int& value, const std::string& help) {
    app_.add_option(name, value, help)->check(CLI::Range(1, INT_MAX).description(""));
}

void Command::option(const std::string& name, std::vector<std::string>& values, const std::string& help) {
    app_.add_option(name, values, help)->allow_extra_args(false);
}

void Command::option(const std::string& name, std::vector<int64_t>& values, const std::string& help) {
    app_.add_option(name, values, help)->allow_extra_args(false);
}

void Command::size(const std::string& name, uint64_t& value, const std::string& help) {
    app_.add_option(name, value, help)->transform(CLI::AsSizeValue(false).description(""))->type_name("SIZE");
}

void Command::several(const std::string& name, std::vector<std::string>& values,
                      const std::vector<std::string>& allowed, const std::string& help) {
    app_.add_option(name, values, help)->allow_extra_args(false)->delimiter(',')->check(CLI::IsMember(allowed));
}

void Command::one_of(const std::string& name, const std::vector<std::string>& words,
                     const std::function<void(const std::string&)>& set, const std::string& help) {
    app_.add_option_function<std::string>(name, set, help)->check(CLI::IsMember(words));
}

void Command::inputs(Inputs& inputs, Manner& manner) {
    constexpr unsigned most_jobs = 1024;
    app_.add_option("INPUT", inputs.paths, "Projects, packages, bundles, game folders or single files")->required();
    option("--select", inputs.select, "Only what has this path or name, or matches this pattern (repeatable)");
    app_.add_option("-j,--jobs", inputs.jobs, "Threads (default: all cores)")
        ->check(CLI::Range(1U, most_jobs).description(""));
    flag("-q,--quiet", manner.quiet, "Print only results and errors");
    flag("--strict", manner.strict, "A warning fails the run too");
    size("--memory", inputs.memory, "Memory for unpacked data, such as 2GB (default: half of the machine's)");
    option("--id-table", inputs.id_tables, "fileIDs of model objects, as `ids --json` prints them (repeatable)");
    option("--layouts", inputs.layouts, "Class layouts, from `layouts learn` or a .tpk (repeatable)");
    option("--unity-version", inputs.unity_version, "The version of a build that does not state it");
    option("--name-encoding", inputs.name_encoding, "The encoding of names that are not Unicode, such as shift_jis");
    option("--blender", inputs.blender, "Your copy of Blender, to read .blend files");
    option("--assemblies", inputs.assemblies, "A folder of the game's .NET assemblies, for script data (repeatable)");
    const auto cpp2il = std::make_shared<std::string>();
    option("--cpp2il", *cpp2il, "Your copy of Cpp2IL, to get the assemblies of an IL2CPP game");
    prepared_ = [cpp2il, &inputs, &manner](const auto& run) {
        return cpp2il->empty() ? run() : with_stand_in_assemblies(*cpp2il, inputs, manner, run);
    };
}

void Command::on_run(std::function<int()> run) {
    app_.callback([&status = status_, prepared = prepared_, run = std::move(run)] {
        // Only now, when what was prepared has been cleaned up.
        status = pass_on_interruption(prepared(run));
    });
}

std::vector<CommandHelp> Command::help_of_commands() const {
    std::vector<CommandHelp> all;
    for (CLI::App* command : app_.get_subcommands({})) {
        const std::vector<CommandHelp> below = Command(*command, status_).help_of_commands();
        for (const CommandHelp& inner : below)
            all.push_back({command->get_name() + ' ' + inner.name, inner.text, inner.options});
        if (!below.empty()) continue;
        CommandHelp& help = all.emplace_back(CommandHelp{command->get_name(), command->get_description()});
        for (const CLI::Option* option : command->get_options()) {
            if (option == command->get_help_ptr()) continue;
            // The parser tells an option's choices only as part of its type: TEXT:{a,b}.
            const std::string type = option->get_type_name();
            const size_t brace = type.find('{');
            help.options.push_back({CLI::detail::split(option->get_name(true, true), ','), option->get_description(),
                                    option->get_items_expected_max() > 0,
                                    brace == std::string::npos
                                        ? std::vector<std::string>()
                                        : CLI::detail::split(type.substr(brace + 1, type.find('}') - brace - 1), ',')});
        }
    }
    return all;
}

int run_program(int argc, char** argv, void (*declare)(Command& program)) {
    CLI::App app("Gets 3D content out of Unity's files, with no Unity installed.", "unprefab");
    app.set_version_flag("--version", std::string(version()));
    // On Windows the parser would take a path that starts with a slash for an option.
    app.allow_windows_style_options(false);
    int status = 0;
    Command program(app, status);
    declare(program);
    app.footer("With only paths, as when files are dropped on the program, it converts them into a new folder beside "
               "the first.");
    std::vector<std::string> arguments(argv + 1, argv + argc);
    const auto is_named_first = [&](const CLI::App* command) { return command->check_name(arguments.front()); };
    const bool is_drop = are_dropped_paths(arguments) && app.get_subcommands(is_named_first).empty();
    if (is_drop) arguments.insert(arguments.begin(), {"convert", "-o", new_folder_beside(arguments.front())});
    try {
        app.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::ParseError& error) {
        if (argc == 1) std::cerr << app.help();
        status = app.exit(error) == 0 ? 0 : wrong_command_line;
    }
    if (is_drop || argc == 1) keep_own_window_open();
    return status;
}

} // namespace unprefab::cli
