#pragma once

#include "assets/asset.hpp"
#include "formats/object_file.hpp"

namespace unprefab {

class Library;

// Packages of Unity 4 and older keep a `metaData` file for each asset, and often no .meta. It is a SerializedFile with
// the asset's importer and the objects that Unity imported from it. Until Unity 2019.2, a project kept the same
// kind of file in Library/metadata.

/// Whether the objects in the asset's `metaData` should stand for it, if there are any: it is a model that we cannot
/// read, or one that has no .meta to say how. `head` is the start of the asset's own file.
bool prefers_meta_data(const Library& library, const Asset& asset, ByteSpan head);

/// The importer's block under the names that a .meta gives its settings; absent if the file has none of a model or a
/// texture. It is valid while both `arena` and the file are. Throws Error.
Value importer_in_meta_data(const ObjectFile& meta_data, Arena& arena);

} // namespace unprefab
