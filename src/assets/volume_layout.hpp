#pragma once

#include "storage/volume.hpp"

#include <span>
#include <unordered_map>

namespace unprefab {

/// What the paths of a volume alone say: which file a .meta belongs to, and where projects lie.
class VolumeLayout {
public:
    explicit VolumeLayout(const Volume& volume);

    static bool is_meta(std::string_view path);
    /// Null if the file has none.
    const StoredFile* meta_of(const StoredFile& file) const;

    bool is_in_project(std::string_view path) const;
    /// Whether it is a download that Unity keeps for a project, and not that project's own content.
    bool is_in_package_cache(std::string_view path) const;
    /// Whether it lies in a project's Library/metadata, and so is no asset.
    bool is_import_result(std::string_view path) const;
    /// What Unity last made of the asset at `path`, which has that GUID. Null if its project does not hold that.
    const StoredFile* import_result_of(std::string_view path, std::string_view guid) const;
    /// The path without the folders above the project, when the volume holds just that project.
    std::string_view project_path(std::string_view path) const;

private:
    void find_projects(const Volume& volume);

    /// By the match_key of their asset's path, which several may share.
    std::unordered_multimap<std::string, const StoredFile*> metas_;
    std::span<const StoredFile> files_;
    /// Each is empty or ends in a slash.
    std::vector<std::string> projects_;
    bool is_one_project_ = false;
};

} // namespace unprefab
