#pragma once

#include <string>
#include <vector>

// What the program does differently on each operating system.
namespace unprefab::cli {

/// Comes first in main.
void prepare_process();

/// If the window closes with the program, as after a drop in Explorer, waits for a key.
void keep_own_window_open();

/// Runs the program that the first word names, with no shell, and returns its exit status. Standard output is for
/// results, so what it prints goes to standard error. Throws std::runtime_error if it cannot be started or is stopped.
int run_to_end(std::vector<std::string> words, bool quiet);

/// A new one that only this user can enter. Throws std::runtime_error.
std::string make_temporary_folder();

} // namespace unprefab::cli
