#pragma once

#include "formats/catalog/catalog.hpp"
#include "storage/volume.hpp"

#include <unordered_map>

namespace unprefab {

/// Unity keeps a downloaded bundle as `NAME/HASH/__data`.
constexpr std::string_view cached_bundle_name = "__data";

/// A file with the volume that holds it.
struct PlacedFile {
    const Volume* volume = nullptr;
    const StoredFile* file = nullptr;

    explicit operator bool() const { return file != nullptr; }
    /// Below the input.
    std::string path() const;
};

/// Finds the bundles that catalogs name. It only chooses among the files of the inputs, so no internal id can lead
/// outside them, and nothing is downloaded.
class BundleFinder {
public:
    void add(const Volume& volume);

    /// The file that the id leads to from the catalog's folder; else, of those with its file name or in Unity's
    /// download cache, the one whose path agrees best.
    PlacedFile find(const Location& bundle, PlacedFile catalog) const;

private:
    std::unordered_multimap<std::string, PlacedFile> by_name_;
};

} // namespace unprefab
