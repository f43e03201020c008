#include "terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <iterator>
#include <map>

namespace unprefab::cli {
namespace {

/// Names from the input are not to steer the terminal.
void say(std::string line) {
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
    // The C1 controls, which start escape sequences too.
    for (size_t at = 0; (at = line.find('\xC2', at)) != std::string::npos && at + 1 < line.size(); ++at)
        if (static_cast<unsigned char>(line[at + 1]) < 0xA0) line.replace(at, 2, "?");
    std::fputs((line + "\n").c_str(), stderr);
}

std::string counted(size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void say_problems(const std::vector<Problem>& problems, std::string_view level) {
    constexpr size_t most = 10;
    for (size_t i = 0; i < std::min(most, problems.size()); ++i)
        say(fmt::format("{}: {}{}{}", level, problems[i].asset, problems[i].asset.empty() ? "" : ": ",
                        problems[i].message));
    if (problems.size() > most)
        say(fmt::format("... and {}", counted(problems.size() - most, fmt::format("more {}", level))));
}

bool is_about_an_option(const Problem& problem) {
    return problem.code == "wrong-option";
}

/// The user will look for these files, so the warnings are not left to the report.
bool is_about_the_folder(const Problem& problem) {
    return problem.code == "name-taken" || problem.code == "edited-file" || problem.code == "stale-output";
}

void say_summary(const Outcome& outcome, const std::string& output) {
    const std::string kept = fmt::format("; {} up to date (--force writes all again)", outcome.unchanged);
    say(fmt::format("Wrote {} to {}{}", counted(outcome.files.size() - outcome.unchanged, "file"), output,
                    outcome.unchanged == 0 ? "" : kept));
    if (outcome.warnings.empty()) return;
    std::map<std::string, size_t> by_code;
    for (const Problem& warning : outcome.warnings) ++by_code[warning.code];
    std::string kinds;
    for (const auto& [code, count] : by_code) kinds += fmt::format("{}{} {}", kinds.empty() ? "" : ", ", count, code);
    const bool is_report_renamed = std::ranges::count(outcome.warnings, "report.html", &Problem::asset) != 0;
    say(fmt::format("{} ({}): see {}{}{}", counted(outcome.warnings.size(), "warning"), kinds, output,
                    output.ends_with('/') ? "" : "/", is_report_renamed ? "report-*.html" : "report.html"));
}

} // namespace

void print_result(std::string_view text) {
    if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stdout);
}

Progress progress_bar(const Manner& manner) {
    if (manner.quiet || isatty(STDERR_FILENO) == 0) return {};
    using Clock = std::chrono::steady_clock;
    return [drawn = Clock::time_point()](size_t done, size_t total) mutable {
        constexpr size_t width = 30;
        constexpr std::string_view clear_line = "\r\x1B[K";
        if (done < total && Clock::now() - drawn < std::chrono::milliseconds(50)) return;
        drawn = Clock::now();
        std::string line(clear_line);
        if (done < total)
            line += fmt::format("[{:<{}}] {} of {}", std::string(width * done / total, '#'), width, done, total);
        std::fputs(line.c_str(), stderr);
    };
}

int conclude(const Outcome& outcome, const Manner& manner, const std::string& output) {
    const bool is_printed = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
    if (!is_printed) say("error: the result could not be written to standard output");
    say_problems(outcome.errors, "error");
    std::vector<Problem> warnings;
    std::ranges::copy_if(outcome.warnings, std::back_inserter(warnings), [&](const Problem& warning) {
        return manner.strict || (!manner.quiet && (output.empty() || is_about_the_folder(warning)));
    });
    say_problems(warnings, "warning");
    if (!manner.quiet && !output.empty() && !outcome.files.empty()) say_summary(outcome, output);
    if (std::ranges::any_of(outcome.errors, is_about_an_option)) return wrong_command_line;
    return is_printed && outcome.errors.empty() && (outcome.warnings.empty() || !manner.strict) ? 0 : 1;
}

} // namespace unprefab::cli
