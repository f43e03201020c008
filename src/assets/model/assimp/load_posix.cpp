#include "assets/model/assimp/load.hpp"

#ifdef UNPREFAB_HAS_ASSIMP

#include "assets/model/assimp/assimp.hpp"
#include "base/error.hpp"
#include "base/unicode.hpp"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <dlfcn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <functional>
#include <mutex>

namespace unprefab {
namespace {

/// assimp can crash or hang on a damaged file, so a copy of this process tries `work` first.
void require_survivable(const std::function<void()>& work, size_t file_size) {
    constexpr size_t seconds_for_any_file = 10;
    constexpr size_t bytes_per_second = 1 << 20;
    const rlim_t seconds = seconds_for_any_file + file_size / bytes_per_second;
    const pid_t child = fork();
    if (child < 0) throw std::bad_alloc();
    if (child == 0) {
        const rlimit no_core{0, 0};
        const rlimit time{seconds, seconds + 1};
        setrlimit(RLIMIT_CORE, &no_core);
        setrlimit(RLIMIT_CPU, &time);
        // The child could also wait for a lock that another thread held when it was made.
        alarm(10 * seconds);
        close(STDERR_FILENO);
        try {
            work();
        } catch (...) {
            _exit(1);
        }
        _exit(0);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGXCPU || WTERMSIG(status) == SIGALRM))
        fail(Code::limit_exceeded, "assimp took longer than the limit of {} seconds; export the model as FBX", seconds);
    if (status != 0) fail(Code::damaged, "the file is damaged, and made assimp crash; copy or export it again");
}

} // namespace

#ifdef UNPREFAB_ASSIMP_SONAME

void* assimp_function(const char* name) {
    static void* const library = dlopen(UNPREFAB_ASSIMP_SONAME, RTLD_LAZY);
    return library ? dlsym(library, name) : nullptr;
}

std::string lack_of_assimp(const Library& /*library*/) {
    return ASSIMP(aiReleaseImport) ? "" : "need " UNPREFAB_ASSIMP_SONAME "; install assimp 5.2 or later";
}

#else

std::string lack_of_assimp(const Library& /*library*/) {
    return {};
}

#endif

AssimpScene load_with_assimp(ByteSpan file, const std::string& format, ColladaLabels labels) {
    if (file.size() > UINT32_MAX) fail(Code::limit_exceeded, "assimp reads no file of 4 GiB or more");
    // assimp keeps its last error in one place for all threads.
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    const std::unique_ptr<aiPropertyStore, void (*)(aiPropertyStore*)> options(ASSIMP(aiCreatePropertyStore)(),
                                                                               ASSIMP(aiReleasePropertyStore));
    const auto set_option = ASSIMP(aiSetImportPropertyInteger);
    set_option(options.get(), AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    set_option(options.get(), AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, labels == ColladaLabels::names);
    const auto import = [&, function = ASSIMP(aiImportFileFromMemoryWithProperties),
                         release = ASSIMP(aiReleaseImport)] {
        const char* bytes = reinterpret_cast<const char*>(file.data());
        return AssimpScene(
            function(bytes, static_cast<unsigned>(file.size()), aiProcess_Triangulate, format.c_str(), options.get()),
            release);
    };
    require_survivable(import, file.size());
    AssimpScene scene = import();
    if (scene && scene->mRootNode) return scene;
    const std::string_view cause = scene ? "it has no nodes" : ASSIMP(aiGetErrorString)();
    fail(Code::damaged, "assimp cannot read the file ({}); copy it again, or export it as FBX",
         is_utf8(cause) ? cause : "it is damaged");
}

} // namespace unprefab

#endif
