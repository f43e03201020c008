#include "api/output/origins.hpp"

#include "api/output/stored_json.hpp"
#include "base/text.hpp"
#include "storage/platform.hpp"
#include "storage/storage.hpp"
#include "storage/surroundings.hpp"
#include "storage/volume.hpp"

#include <algorithm>

namespace unprefab {
namespace {

bool lies_in(std::string_view path, std::string_view folder) {
    return folder.empty() || (path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/'));
}

std::string path_below(const std::string& folder, std::string_view name) {
    return fmt::format("{}{}{}", folder, folder.empty() || folder.ends_with('/') ? "" : "/", name);
}

} // namespace

Origins::Origins(const Library& library, const Inputs& inputs) {
    for (const std::string& path : inputs.paths)
        Report().attempt(Level::info, {}, [&] {
            const Surroundings around = surroundings_of(path);
            const std::string given(file_name_of(around.input.empty() ? around.root : around.input));
            // The folder around a lone file says nothing of it.
            const std::string name = around.files.empty() ? std::string(file_name_of(around.root)) : given;
            Origin& origin = origins_[origin_at(real_path(around.root), name)];
            origin.given.insert(as_stored(given));
            origin.requested.insert(around.input);
        });
    if (origins_.empty()) origins_.emplace_back();
    folder_count_ = origins_.size();
    for (const Asset* asset : library.assets()) {
        if (!volumes_.contains(asset->volume)) volumes_.emplace(asset->volume, place(*asset));
        if (!asset->is_requested && !asset->meta && !inputs.select.empty()) {
            const Placed& volume = volumes_.at(asset->volume);
            unopened_.emplace(volume.origin, path_below(volume.path, asset->stored_path));
        }
    }
}

size_t Origins::origin_at(const std::string& path, const std::string& name) {
    const auto index = static_cast<size_t>(std::ranges::find(origins_, path, &Origin::path) - origins_.begin());
    if (index == origins_.size()) origins_.push_back({.name = as_stored(name), .path = path});
    return index;
}

/// A volume does not say which input it is from, but its file on disk has the same stamp only there.
size_t Origins::folder_around(const Asset& asset) const {
    const Volume& volume = *asset.volume;
    const std::string_view path = volume.container ? volume.name : asset.stored_path;
    const uint64_t stamp = (volume.container ? volume.container : asset.data)->stamp();
    size_t best = 0;
    Report ignored;
    for (size_t index = folder_count_; folder_count_ > 1 && index-- > 0;) {
        const Origin& folder = origins_[index];
        if (std::ranges::any_of(folder.requested,
                                [&](const std::string& given) { return !given.empty() && lies_in(path, given); }))
            best = index;
        bool is_there = false;
        Storage storage(0, ignored);
        ignored.attempt(Level::info, {},
                        [&] { is_there = storage.open_file(path_below(folder.path, path))->stamp() == stamp; });
        if (is_there) return index;
    }
    return best;
}

/// A package is an origin of its own wherever it lies, and a zip or APK if the user gave it. Bundles belong to their
/// folder, since each build renames them.
Origins::Placed Origins::place(const Asset& asset) {
    const Volume& volume = *asset.volume;
    const size_t folder = folder_around(asset);
    std::string archive = volume.kind == Volume::Kind::package ? volume.name : "";
    for (const std::string& given : origins_[folder].requested) {
        const bool is_lone_bundle = volume.kind == Volume::Kind::bundle && volume.name == given;
        if (archive.empty() && !is_lone_bundle && lies_in(volume.name, given) &&
            status_of(path_below(origins_[folder].path, given)).kind == FileStatus::Kind::file)
            archive = given;
    }
    if (archive.empty()) return {folder, volume.name};
    const size_t own = origin_at(path_below(origins_[folder].path, archive), std::string(file_name_of(archive)));
    origins_[own].requested.emplace();
    for (const std::string& given : origins_[folder].requested)
        if (lies_in(archive, given))
            origins_[own].given.insert(as_stored(file_name_of(given.empty() ? origins_[folder].path : given)));
    return {own, volume.name.substr(std::min(archive.size() + 1, volume.name.size()))};
}

std::string Origins::holder_of(const Asset& asset) const {
    return asset.volume->container ? volumes_.at(asset.volume).path : std::string(asset.stored_path);
}

void Origins::note_unread_files(const Library& library) {
    for (const auto& [finding, seen] : library.report().contents().entries) {
        has_failed_ |= finding.level == Level::error && finding.code != Code::no_match;
        if (finding.code != Code::damaged && finding.code != Code::read_failed &&
            finding.code != Code::merge_conflict && finding.code != Code::lfs_pointer &&
            finding.code != Code::unrecognised)
            continue;
        if (const Asset* asset = library.find(finding.asset))
            unopened_.emplace(index_of(*asset), holder_of(*asset));
        else if (!finding.asset.empty())
            unlisted_.insert(finding.asset);
    }
}

bool Origins::has_searched(size_t origin, std::string_view holder) const {
    const auto is_around = [&](const std::string& path) { return holder.find(path) != std::string_view::npos; };
    if (has_failed_ || std::ranges::any_of(unlisted_, is_around)) return false;
    for (std::string_view around = holder; !around.empty(); around = folder_of(around))
        if (unopened_.contains({origin, std::string(around)})) return false;
    return std::ranges::any_of(origins_[origin].requested,
                               [&](const std::string& given) { return lies_in(holder, given); });
}

bool Origins::has_read_all(size_t origin) const {
    const auto first = unopened_.lower_bound({origin, ""});
    return !has_failed_ && unlisted_.empty() && (first == unopened_.end() || first->first != origin);
}

std::string Origins::path_on_disk(const Asset& asset) const {
    return asset.volume->container ? "" : path_below(origins_[index_of(asset)].path, asset.stored_path);
}

} // namespace unprefab
