#include "assets/volume_layout.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace unprefab {
namespace {

constexpr std::string_view meta_suffix = ".meta";
constexpr std::string_view import_results = "Library/metadata/";

} // namespace

VolumeLayout::VolumeLayout(const Volume& volume) : files_(volume.files) {
    for (const StoredFile& file : volume.files)
        if (is_meta(file.path))
            metas_.emplace(match_key(std::string_view(file.path).substr(0, file.path.size() - meta_suffix.size())),
                           &file);
    if (volume.kind == Volume::Kind::folder || volume.kind == Volume::Kind::zip) find_projects(volume);
}

void VolumeLayout::find_projects(const Volume& volume) {
    // Shallow paths first, so that a sample project inside a package of a project does not count.
    std::vector<std::string_view> found;
    for (const StoredFile& file : volume.files) {
        if (!is_meta(file.path)) continue;
        const size_t length = lower_case("/" + file.path).find("/assets/");
        if (length != std::string::npos) found.emplace_back(file.path.data(), length);
    }
    std::ranges::sort(found);
    for (const std::string_view project : found)
        if (!is_in_project(project)) projects_.emplace_back(project);
    is_one_project_ = projects_.size() == 1 &&
                      std::ranges::all_of(metas_, [&](const auto& meta) { return is_in_project(meta.second->path); });
}

bool VolumeLayout::is_meta(std::string_view path) {
    return path.size() > meta_suffix.size() &&
           equal_ignoring_case(path.substr(path.size() - meta_suffix.size()), meta_suffix);
}

const StoredFile* VolumeLayout::meta_of(const StoredFile& file) const {
    const auto [first, last] = metas_.equal_range(match_key(file.path));
    const auto exact =
        std::find_if(first, last, [&](const auto& meta) { return meta.second->path.starts_with(file.path); });
    return exact != last ? exact->second : first != last ? first->second : nullptr;
}

bool VolumeLayout::is_in_project(std::string_view path) const {
    return std::ranges::any_of(projects_, [&](const std::string& project) { return path.starts_with(project); });
}

bool VolumeLayout::is_in_package_cache(std::string_view path) const {
    return std::ranges::any_of(projects_, [&](const std::string& project) {
        return path.starts_with(project) && path.substr(project.size()).starts_with("Library/");
    });
}

bool VolumeLayout::is_import_result(std::string_view path) const {
    return std::ranges::any_of(projects_, [&](const std::string& project) {
        return path.starts_with(project) && path.substr(project.size()).starts_with(import_results);
    });
}

const StoredFile* VolumeLayout::import_result_of(std::string_view path, std::string_view guid) const {
    for (const std::string& project : projects_) {
        if (!path.starts_with(project)) continue;
        const std::string wanted = fmt::format("{}{}{}/{}", project, import_results, guid.substr(0, 2), guid);
        const auto found = std::ranges::lower_bound(files_, wanted, {}, &StoredFile::path);
        if (found != files_.end() && found->path == wanted) return &*found;
    }
    return nullptr;
}

std::string_view VolumeLayout::project_path(std::string_view path) const {
    return is_one_project_ && is_in_project(path) ? path.substr(projects_.front().size()) : path;
}

} // namespace unprefab
