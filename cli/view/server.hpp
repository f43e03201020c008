#pragma once

#include "served_files.hpp"

#include <functional>

namespace unprefab::cli {

/// Serves the viewer and the files on the loopback address, for as long as the program runs. Port 0 takes any that
/// is free. `on_ready` is told the address. Throws std::runtime_error if the port cannot be had.
[[noreturn]] void serve(const ServedFiles& files, int port, const std::function<void(const std::string&)>& on_ready);

} // namespace unprefab::cli
