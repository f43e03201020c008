#pragma once

#include "assets/addressables/bundle_finder.hpp"
#include "assets/addressables/stale_files.hpp"
#include "assets/library.hpp"
#include "storage/storage.hpp"

#include <unordered_set>

namespace unprefab {

/// The catalogs among the inputs. While they are mounted it says which bundles are worth opening, and afterwards which
/// keys lead to an asset.
class Addressables {
public:
    Addressables(CatalogSettings settings, Report& report) : settings_(std::move(settings)), report_(report) {}

    /// A catalog that has been opened.
    struct Mounted {
        PlacedFile place;
        std::unique_ptr<const Catalog> catalog;
        /// The locations that the run is about, with the keys that chose them.
        std::map<LocationId, std::vector<KeyIndex>> chosen;
        /// The bundles among them, and those that they need.
        std::vector<Location> bundles;
    };

    /// Which files of one volume its catalogs ask for.
    struct FileChoice {
        using Files = std::unordered_set<const StoredFile*>;
        Files catalogs;
        Files needed;
        /// Bundles that only other keys need.
        Files unneeded;
        /// Whether files that no catalog names may matter too.
        bool wants_others = true;
        bool has_damage = false;
    };

    /// Opens the catalogs among `candidates`. A damaged one is an error in the report. `select` is VolumePlan's.
    /// `stale` learns which of the files that it considers are left over from earlier builds.
    FileChoice add_volume(Storage& storage, const Volume& volume, std::span<const StoredFile* const> candidates,
                          std::span<const std::string> select, StaleFiles& stale);
    /// Once all inputs are mounted: ties keys to the bundles, and warns of those that are absent.
    void finish();

    std::span<const Mounted> catalogs() const { return catalogs_; }
    PlacedFile find_bundle(const Mounted& from, Location bundle) const;

    struct Address {
        std::string primary_key;
        std::vector<std::string> keys;
    };
    /// The address of the asset that a built file's container, or the build settings, name `source`. Empty if no key
    /// leads to it.
    const Address& address_of(const Asset& file, std::string_view source) const;

private:
    /// False if some pattern matches nothing in these catalogs.
    static bool choose_locations(std::span<Mounted> catalogs, std::span<const std::string> patterns,
                                 FileChoice& choice);
    void choose_bundles(std::span<Mounted> catalogs, std::span<const std::string> select, FileChoice& choice) const;
    /// The files of all bundles that the catalogs list.
    std::vector<PlacedFile> listed_bundles() const;
    void add_addresses(const Mounted& mounted);

    CatalogSettings settings_;
    Report& report_;
    BundleFinder finder_;
    std::vector<Mounted> catalogs_;
    /// By the bytes of the asset's bundle, null for a player's own content, and its lower-case internal id.
    std::map<std::pair<const ByteSource*, std::string>, Address> addresses_;
};

} // namespace unprefab
