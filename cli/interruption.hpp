#pragma once

#include <functional>

namespace unprefab::cli {

/// From now on the first Ctrl-C, or request to end, only makes the result true. A second one ends the program at once.
std::function<bool()> catch_interruption();

/// Ends the program as the signal that was caught would have, so that a shell's loop stops too. Else returns `status`.
int pass_on_interruption(int status);

} // namespace unprefab::cli
