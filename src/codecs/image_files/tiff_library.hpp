#pragma once

#include <tiffio.h>

#ifdef UNPREFAB_TIFF_SONAME

namespace unprefab {

/// Loads libtiff at the first call: with its codecs' libraries it takes longer to load than a small model to convert.
/// Throws Error if it is not installed.
void* tiff_function(const char* name);

} // namespace unprefab

#define LIBTIFF(name)                                                                                                  \
    ([] {                                                                                                              \
        static const auto function = reinterpret_cast<decltype(&(name))>(unprefab::tiff_function(#name));              \
        return function;                                                                                               \
    }())

#else

// The cross builds link it.
#define LIBTIFF(name) name

#endif
