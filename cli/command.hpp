#pragma once

#include "help.hpp"
#include "terminal.hpp"

#include <map>
#include <memory>

namespace CLI {
class App;
}

namespace unprefab::cli {

/// Declares a command and its options. It keeps the parser's header, which is slow to compile, in one file.
class Command {
public:
    Command(CLI::App& app, int& status) : app_(app), status_(status) {}

    Command subcommand(const std::string& name, const std::string& help);

    // A name without dashes is positional. The variables must live until the command has run.
    void flag(const std::string& name, bool& value, const std::string& help);
    void required(const std::string& name, std::string& value, const std::string& help);
    void option(const std::string& name, std::string& value, const std::string& help);
    void positive(const std::string& name, int& value, const std::string& help);
    /// In bytes, or with a unit such as MB.
    void size(const std::string& name, uint64_t& value, const std::string& help);
    /// Repeatable.
    void option(const std::string& name, std::vector<std::string>& values, const std::string& help);
    void option(const std::string& name, std::vector<int64_t>& values, const std::string& help);
    /// Any of `allowed`, with commas between.
    void several(const std::string& name, std::vector<std::string>& values, const std::vector<std::string>& allowed,
                 const std::string& help);

    template <class T>
    void choice(const std::string& name, T& value, const std::map<std::string, T>& meanings, const std::string& help) {
        std::vector<std::string> words;
        words.reserve(meanings.size());
        for (const auto& meaning : meanings) words.push_back(meaning.first);
        one_of(name, words, [&value, meanings](const std::string& word) { value = meanings.at(word); }, help);
    }

    /// INPUT... and the options that all commands with inputs share.
    void inputs(Inputs& inputs, Manner& manner);

    /// What to do when it is chosen. The result is the exit status.
    void on_run(std::function<int()> run);

    /// Of all commands below this one that can be run.
    std::vector<CommandHelp> help_of_commands() const;

private:
    void one_of(const std::string& name, const std::vector<std::string>& words,
                const std::function<void(const std::string&)>& set, const std::string& help);

    CLI::App& app_;
    int& status_;
    /// Calls the command, after what the shared options ask for first.
    std::function<int(const std::function<int()>&)> prepared_ = [](const auto& run) { return run(); };
};

/// Parses the command line with the commands that `declare` adds, runs the one chosen, and returns the exit status.
int run_program(int argc, char** argv, void (*declare)(Command& program));

} // namespace unprefab::cli
