#pragma once

#ifdef UNPREFAB_HAS_ASSIMP

#include "base/bytes.hpp"

#include <assimp/scene.h>

#include <string>

namespace unprefab {

#ifdef UNPREFAB_ASSIMP_SONAME

/// Loads assimp at the first call, since that takes longer than a small model does to convert. Null if it is not
/// installed.
void* assimp_function(const char* name);

#define ASSIMP(name)                                                                                                   \
    ([] {                                                                                                              \
        static const auto function = reinterpret_cast<decltype(&(name))>(unprefab::assimp_function(#name));            \
        return function;                                                                                               \
    }())

#else

// The static program links it.
#define ASSIMP(name) name

#endif

using AssimpScene = std::shared_ptr<const aiScene>;

/// A COLLADA element has both, and assimp gives one or the other.
enum class ColladaLabels { ids, names };

/// With triangles for polygons. `format` is an extension without its dot. Throws Error.
AssimpScene load_with_assimp(ByteSpan file, const std::string& format, ColladaLabels labels);

} // namespace unprefab

#endif
