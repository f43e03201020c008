#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace unprefab {

/// Runs the program that the first word names, with no shell and no input; what it prints goes to the file `log`.
/// `may_go_on` is asked many times a second, and the program is ended when it says no or throws.
/// Returns the exit status, or nothing if the program was ended or crashed. Throws Error if it cannot be started.
std::optional<int> run_program(std::vector<std::string> words, const std::string& log,
                               const std::function<bool()>& may_go_on);

/// Where the user's programs keep what they can make again; empty if the environment does not say.
std::string user_cache_folder();

} // namespace unprefab
