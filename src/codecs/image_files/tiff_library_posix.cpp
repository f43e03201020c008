#include "codecs/image_files/tiff_library.hpp"

#ifdef UNPREFAB_TIFF_SONAME

#include "base/error.hpp"

#include <dlfcn.h>

namespace unprefab {

namespace {

[[noreturn]] void fail_for_lack_of_libtiff() {
    fail(Code::read_failed, "TIFF images need {}; install libtiff 4.5 or later", UNPREFAB_TIFF_SONAME);
}

void* load_libtiff() {
    if (void* library = dlopen(UNPREFAB_TIFF_SONAME, RTLD_LAZY)) return library;
    // The loader tells its causes apart only in words.
    const std::string_view cause = dlerror();
    for (const std::string_view words : {"failed to map", "cannot map", "allocate", "out of memory"})
        if (cause.find(words) != std::string_view::npos) throw std::bad_alloc();
    fail_for_lack_of_libtiff();
}

} // namespace

void* tiff_function(const char* name) {
    static void* const library = load_libtiff();
    void* function = dlsym(library, name);
    if (!function) fail_for_lack_of_libtiff();
    return function;
}

} // namespace unprefab

#endif
