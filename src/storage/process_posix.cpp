#include "base/error.hpp"
#include "storage/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>

namespace unprefab {

#ifdef __EMSCRIPTEN__

std::optional<int> run_program(std::vector<std::string> /*words*/, const std::string& /*log*/,
                               const std::function<bool()>& /*may_go_on*/) {
    fail(Code::unsupported, "a browser cannot start other programs");
}

#else

namespace {

/// Ends a child that is still running, together with those that it started.
struct ChildProcess {
    ChildProcess() = default;
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess() {
        if (id == 0) return;
        kill(-id, SIGKILL);
        waitpid(id, nullptr, 0);
    }

    pid_t id = 0;
};

pid_t start_program(std::vector<std::string>& words, const std::string& log) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);
    // The program may be a launcher, so it gets a process group that can be ended as a whole.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments[0], &streams, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    if (error != 0)
        fail(Code::read_failed, "{} cannot be started: {}", words[0], std::generic_category().message(error));
    return child;
}

} // namespace

std::optional<int> run_program(std::vector<std::string> words, const std::string& log,
                               const std::function<bool()>& may_go_on) {
    ChildProcess child;
    child.id = start_program(words, log);
    while (may_go_on()) {
        int status = 0;
        if (const pid_t ended = waitpid(child.id, &status, WNOHANG); ended != 0) {
            child.id = 0;
            return ended > 0 && WIFEXITED(status) ? std::optional(WEXITSTATUS(status)) : std::nullopt;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return std::nullopt;
}

#endif

std::string user_cache_folder() {
    if (const char* folder = std::getenv("XDG_CACHE_HOME"); folder && *folder == '/') return folder;
    const char* home = std::getenv("HOME");
    return home && *home == '/' ? std::string(home) + "/.cache" : "";
}

} // namespace unprefab
