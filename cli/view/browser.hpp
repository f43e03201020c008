#pragma once

#include <string>

namespace unprefab::cli {

/// Has the user's browser open the address, with no shell, and does not wait for it. Returns whether that began.
bool open_in_browser(std::string address);

} // namespace unprefab::cli
