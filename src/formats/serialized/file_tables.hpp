#pragma once

#include "formats/object_file.hpp"
#include "formats/serialized/layouts.hpp"

#include <bit>

namespace unprefab {

/// What a SerializedFile says before its objects begin.
struct FileTables {
    struct Type {
        TypeKey key;
        const LazyLayout* tree = nullptr;
        bool stripped = false; ///< its objects stand for those of a prefab instance
    };
    /// The type of SerializeReference objects.
    struct ReferencedType {
        std::string name;
        std::string name_space;
        std::string assembly;
        const LazyLayout* tree = nullptr;
    };
    struct Location {
        uint64_t offset = 0; ///< in the file; not checked against its size
        uint32_t type = 0;   ///< not checked against `types`
    };

    uint32_t format = 0;
    std::endian order = std::endian::little;
    uint64_t declared_size = 0;
    std::string version_text;
    int platform = ObjectFile::editor_platform;
    bool has_trees = true;
    std::vector<Type> types;
    std::vector<ReferencedType> referenced_types;
    std::vector<ObjectInfo> objects;
    std::vector<Location> locations; ///< of `objects`
    std::vector<External> externals;
};

/// The trees go to `layouts`, so the result holds none of the source's bytes. Throws Error.
FileTables read_file_tables(const ByteSource& source, Layouts& layouts);

/// The first and the last Unity that wrote a format, from 5 to 23.
std::pair<UnityVersion, UnityVersion> versions_of_format(uint32_t format);

} // namespace unprefab
