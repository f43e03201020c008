#include "browser.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <spawn.h>
#include <unistd.h>
#endif

namespace unprefab::cli {

#ifdef _WIN32

bool open_in_browser(std::string address) {
    constexpr INT_PTR last_error_code = 32;
    const HINSTANCE result = ShellExecuteA(nullptr, "open", address.c_str(), nullptr, nullptr, SW_SHOWNORMAL);
    return reinterpret_cast<INT_PTR>(result) > last_error_code;
}

#else

bool open_in_browser(std::string address) {
    // A browser that this starts is to outlive Ctrl+C, and not to hold the port or standard output open.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
    // The static program's C library cannot close a range. The port is among the first descriptors.
    constexpr int most_descriptors = 256;
    for (int descriptor = STDERR_FILENO + 1; descriptor < most_descriptors; ++descriptor)
        posix_spawn_file_actions_addclose(&files, descriptor);
    std::string opener = "xdg-open";
    char* const words[] = {opener.data(), address.data(), nullptr};
    const int error = posix_spawnp(nullptr, words[0], &files, &attributes, words, environ);
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    return error == 0;
}

#endif

} // namespace unprefab::cli
