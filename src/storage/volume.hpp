#pragma once

#include "base/bytes.hpp"

#include <map>
#include <vector>

namespace unprefab {

/// One file of an input, after every container around it has been opened.
struct StoredFile {
    /// With forward slashes, and never absolute or with `..`. In a folder or zip: below it. In a .unitypackage: the
    /// project path, and that plus `.meta`. In a bundle: the node's name, such as `CAB-1234.resS`.
    std::string path;
    Source source;
    /// In a .unitypackage of Unity 4 or older: the SerializedFile with the asset's import settings and what Unity made
    /// of it. Null elsewhere.
    Source meta_data;
};

/// The files that share one root: a folder, or the inside of one container.
struct Volume {
    enum class Kind { folder, zip, package, bundle, web_data };

    Kind kind = Kind::folder;
    /// For messages: the container's path below the input, led by the input's own file name if that is a container.
    std::string name;
    /// For messages about a folder, whose `name` is empty: the last part of its path.
    std::string folder_name;
    /// The container's own bytes; null for a folder.
    Source container;
    /// Of a bundle, as its header spells it.
    std::string unity_version;
    std::vector<StoredFile> files; // sorted by path
    /// Of a .unitypackage: the PNG that Unity drew of a file, by that file's path.
    std::map<std::string, Source, std::less<>> previews;
};

} // namespace unprefab
