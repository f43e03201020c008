#pragma once

#include "assets/library.hpp"
#include "unprefab/unprefab.hpp"

#include <set>

namespace unprefab {

/// Tells which project, package, archive or game on disk each asset of a run came from.
class Origins {
public:
    struct Origin {
        std::string name;
        /// The file names of the inputs that lead to it, as the manifest's `sources` has them.
        std::set<std::string> given;
        /// The real path.
        std::string path;
        /// The files and folders below it that the user gave. The empty path is all of it.
        std::set<std::string> requested;
    };

    Origins(const Library& library, const Inputs& inputs);

    std::span<const Origin> all() const { return origins_; }
    size_t index_of(const Asset& asset) const { return volumes_.at(asset.volume).origin; }
    /// The asset's file, or the bundle around it, below its origin.
    std::string holder_of(const Asset& asset) const;
    /// Takes from the report so far which files could not be read, and so may hold more than it seems.
    void note_unread_files(const Library& library);
    /// If anything is left in that holder, this run has seen it.
    bool has_searched(size_t origin, std::string_view holder) const;
    /// The same for all that the user gave.
    bool has_read_all(size_t origin) const;
    /// Empty unless the asset is a file of its own on disk.
    std::string path_on_disk(const Asset& asset) const;

private:
    struct Placed {
        size_t origin = 0;
        /// Of the volume, below the origin.
        std::string path;
    };

    size_t origin_at(const std::string& path, const std::string& name);
    size_t folder_around(const Asset& asset) const;
    Placed place(const Asset& asset);

    std::vector<Origin> origins_;
    /// The first origins are the folders around the inputs.
    size_t folder_count_ = 0;
    std::map<const Volume*, Placed> volumes_;
    /// With their origins: the files that could not be read, or that a catalog has passed over for --select.
    std::set<std::pair<size_t, std::string>> unopened_;
    /// The ends of the paths of links and folders that could not be read.
    std::set<std::string> unlisted_;
    /// An error may stand for any number of files.
    bool has_failed_ = false;
};

} // namespace unprefab
