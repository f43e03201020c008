#include "interruption.hpp"

#include <atomic>
#include <csignal>

namespace unprefab::cli {
namespace {

std::atomic<int> caught_signal = 0;

void note_signal(int number) {
    caught_signal = number;
    std::signal(number, SIG_DFL);
}

} // namespace

std::function<bool()> catch_interruption() {
    for (const int number : {SIGINT, SIGTERM})
        if (std::signal(number, note_signal) == SIG_IGN) std::signal(number, SIG_IGN);
#ifdef SIGXFSZ
    // A limit on the size of files is then a failed write, as a full disk is.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    return [] { return caught_signal != 0; };
}

int pass_on_interruption(int status) {
    if (caught_signal != 0) std::raise(caught_signal);
    return status;
}

} // namespace unprefab::cli
