#pragma once

#include "assets/addressables/bundle_finder.hpp"
#include "base/report.hpp"

#include <span>
#include <unordered_set>
#include <vector>

namespace unprefab {

/// Finds what earlier builds left in one volume: Addressables never deletes a bundle or a catalog from its build
/// folder.
class StaleFiles {
public:
    /// Only files given here can be stale. Those that the user named are not given.
    void consider(const StoredFile& file);

    /// Of the catalogs `catalog_VERSION` in one folder, all but the highest version are stale.
    void find_catalogs(const Volume& volume, std::span<const PlacedFile> catalogs, Report& report);
    bool has_bundles() const { return !bundles_.empty(); }
    /// A bundle is stale if no catalog lists it, and it lies beside one that is listed.
    void find_bundles(const Volume& volume, std::span<const PlacedFile> listed, Report& report);

    bool contains(const StoredFile& file) const { return stale_.contains(&file); }

private:
    std::vector<const StoredFile*> bundles_;
    std::unordered_set<const StoredFile*> versioned_catalogs_;
    std::unordered_set<const StoredFile*> stale_;
};

} // namespace unprefab
