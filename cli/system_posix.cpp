#include "system.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

namespace unprefab::cli {

void prepare_process() {
    // By default glibc gives each large buffer back at once, and faulting its pages in again can take half of a run.
    constexpr int largest_that_glibc_allows = 32 << 20;
    mallopt(M_MMAP_THRESHOLD, largest_that_glibc_allows);
    mallopt(M_TRIM_THRESHOLD, 8 * largest_that_glibc_allows);

    // A short run spends a tenth of its time on its heap's first page faults, unless those pages are large.
    constexpr size_t large_page = 2 << 20;
    constexpr size_t first_heap = 14 * large_page;
    void* heap = std::aligned_alloc(large_page, first_heap);
    if (heap) madvise(heap, first_heap, MADV_HUGEPAGE);
    std::free(heap);
}

/// Only Windows opens a window for a program.
void keep_own_window_open() {}

int run_to_end(std::vector<std::string> words, bool quiet) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (quiet)
        posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    else
        posix_spawn_file_actions_adddup2(&streams, STDERR_FILENO, STDOUT_FILENO);
    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments[0], &streams, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    if (error != 0) throw std::system_error(error, std::generic_category(), "it cannot be started");
    int status = 0;
    if (waitpid(child, &status, 0) < 0 || !WIFEXITED(status)) throw std::runtime_error("it was stopped");
    return WEXITSTATUS(status);
}

std::string make_temporary_folder() {
    std::string name = std::filesystem::temp_directory_path() / "unprefab-XXXXXX";
    if (!mkdtemp(name.data())) throw std::system_error(errno, std::generic_category(), "no folder can be made for it");
    return name;
}

} // namespace unprefab::cli
