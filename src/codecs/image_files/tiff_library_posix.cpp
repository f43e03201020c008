#include "codecs/image_files/tiff_library.hpp"

#ifdef UNPREFAB_TIFF_SONAME

#include "base/error.hpp"

#include <dlfcn.h>

namespace unprefab {

void* tiff_function(const char* name) {
    static void* const library = dlopen(UNPREFAB_TIFF_SONAME, RTLD_LAZY);
    void* function = library ? dlsym(library, name) : nullptr;
    if (!function) fail(Code::unsupported, "TIFF images need {}; install libtiff 4.5 or later", UNPREFAB_TIFF_SONAME);
    return function;
}

} // namespace unprefab

#endif
