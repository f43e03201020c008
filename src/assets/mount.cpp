#include "assets/mount.hpp"

#include "assets/addressables/addressables.hpp"
#include "assets/addressables/catalog_file.hpp"
#include "assets/model/model_formats.hpp"
#include "assets/volume_layout.hpp"
#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "formats/serialized/serialized_file.hpp"

#include <algorithm>
#include <unordered_set>

namespace unprefab {
namespace {

bool has_extension(std::string_view path, std::initializer_list<std::string_view> extensions) {
    return std::ranges::count(extensions, extension_of(path)) != 0;
}

bool is_at_or_below(std::string_view path, std::string_view folder) {
    return folder.empty() || (path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/'));
}

std::string joined(std::string_view folder, std::string_view name) {
    return folder.empty() ? std::string(name) : fmt::format("{}/{}", folder, name);
}

/// Linux keeps the bytes of a name as the tool that unpacked it found them. Each part may be from another tool.
std::string utf8_path(std::string_view path, const NameEncoding& encoding, Report& report, std::string_view folder) {
    if (is_utf8(path)) return std::string(path);
    std::string result;
    for (const std::string_view part : split(path, '/'))
        result = joined(result, is_utf8(part) ? std::string(part) : encoding.decode(part, report, folder));
    return result;
}

/// Reading the one line is much faster than parsing every .meta of a project.
std::optional<Guid> guid_in(const ByteSource& meta) {
    constexpr std::string_view key = "guid:";
    const Bytes head = meta.read_head(256);
    const size_t at = head.text().find(key);
    if (at == std::string_view::npos) return std::nullopt;
    std::string_view value = trim(head.text().substr(at + key.size()));
    if (value.starts_with('"') || value.starts_with('\'')) value.remove_prefix(1);
    return Guid::parse(value.substr(0, 32));
}

} // namespace

struct Mount::Member {
    Asset asset;
    const StoredFile* file = nullptr;
    const StoredFile* meta = nullptr;
    bool is_named = false;
    /// The file belongs to a project, so it is not opened even if it is a container.
    bool is_project_asset = false;
    bool is_readable = false;
    std::unique_ptr<Volume> contents;
    /// A bundle's files, examined in the bundle's own task: a game has thousands of bundles, each with few files.
    std::vector<Member> members;
};

Surroundings surroundings_of_input(Storage& storage, const std::string& path) {
    Surroundings around = surroundings_of(path);
    if (!around.files.empty() && may_be_catalog(*storage.open_file(path), path)) {
        around.folders = {""};
        around.files.clear();
    }
    return around;
}

void Mount::add_inputs(std::span<const std::string> paths) {
    // Inputs from one project share it.
    std::vector<std::pair<Surroundings, Request>> requests;
    for (const std::string& path : paths) {
        report_.attempt(Level::error, {path}, [&] {
            const Surroundings around = surroundings_of_input(storage_, path);
            auto same = std::ranges::find_if(requests, [&](const auto& other) {
                return other.first.root == around.root && other.first.folders == around.folders;
            });
            if (same == requests.end()) same = requests.insert(same, {around, {}});
            same->second.push_back(around.input);
            if (!around.is_file)
                inputs.push_back({std::string(file_name_of(around.input.empty() ? around.root : around.input))});
        });
    }
    for (const auto& [around, request] : requests)
        report_.attempt(Level::error, {file_name_of(around.root)}, [&] { add_requested(around, request); });
}

void Mount::add_neighbours(const Surroundings& around) {
    add_volume(open_surroundings(around), {std::string(folder_of(around.input))}, 0);
}

void Mount::add_requested(const Surroundings& around, const Request& request) {
    const size_t first = assets.size();
    add_volume(open_surroundings(around), request, 0);
    if (around.is_file && std::ranges::any_of(std::span(assets).subspan(first), &Asset::is_built))
        lone_built_files.push_back(around);
}

Volume Mount::open_surroundings(const Surroundings& around) {
    Volume all{.folder_name = std::string(file_name_of(around.root))};
    for (const std::string& folder : around.folders)
        for (StoredFile& file : storage_.open_folder(folder.empty() ? around.root : joined(around.root, folder)).files)
            all.files.push_back({joined(folder, file.path), std::move(file.source)});
    for (const std::string& name : around.files) {
        // A neighbour that cannot be read only matters once something refers to it.
        Report ignored;
        (name == around.input ? report_ : ignored).attempt(Level::error, {name}, [&] {
            all.files.push_back({name, storage_.open_file(joined(around.root, name))});
        });
    }
    std::ranges::sort(all.files, {}, &StoredFile::path);
    return all;
}

std::vector<Mount::Member> Mount::members_of(const Volume& volume, const VolumeLayout& layout, const Request& request) {
    std::vector<Member> members;
    Report unrequested;
    bool has_source_content = false;
    for (const StoredFile& file : volume.files) {
        if (VolumeLayout::is_meta(file.path) || layout.is_import_result(file.path)) continue;
        Member& member = members.emplace_back();
        member.file = &file;
        member.meta = layout.meta_of(file);
        member.is_named = std::ranges::count(request, file.path) != 0;
        member.asset = {.data = file.source,
                        .meta = member.meta ? member.meta->source : nullptr,
                        .meta_data = file.meta_data,
                        .volume = &volume,
                        .stored_path = file.path};
        member.asset.is_requested = std::ranges::any_of(request, [&](const std::string& wanted) {
            return is_at_or_below(file.path, wanted) &&
                   (!layout.is_in_package_cache(file.path) || layout.is_in_package_cache(wanted));
        });
        member.asset.source = utf8_path(layout.project_path(file.path), storage_.name_encoding(),
                                        member.asset.is_requested ? report_ : unrequested, volume.folder_name);
        has_source_content |= member.asset.is_requested && member.meta &&
                              (has_extension(file.path, {".unity", ".prefab"}) || is_model_name(file.path));
    }
    for (Member& member : members)
        member.is_project_asset =
            has_source_content && !member.is_named && (member.meta || layout.is_in_project(member.asset.stored_path));
    return members;
}

void Mount::follow_catalogs(const Volume& volume, std::span<Member> members, std::span<const std::string> select) {
    if (!addressables || volume.kind == Volume::Kind::bundle || volume.kind == Volume::Kind::package) return;
    std::vector<const StoredFile*> candidates;
    StaleFiles stale;
    for (const Member& member : members) {
        if (!member.asset.is_requested || member.is_project_asset) continue;
        if (member.is_named || is_named_like_catalog(member.file->path)) candidates.push_back(member.file);
        if (!member.is_named) stale.consider(*member.file);
    }
    const Addressables::FileChoice choice = addressables->add_volume(storage_, volume, candidates, select, stale);
    for (Member& member : members) {
        const bool is_needed =
            choice.needed.contains(member.file) || (choice.has_damage && has_extension(member.file->path, {".bundle"}));
        const bool is_skipped = !member.is_named && (!choice.wants_others || choice.unneeded.contains(member.file) ||
                                                     stale.contains(*member.file));
        member.asset.is_requested =
            !choice.catalogs.contains(member.file) && (is_needed || (member.asset.is_requested && !is_skipped));
    }
    // Bundles of earlier builds often lie beside the current ones, with the same names inside. The first counts.
    std::ranges::stable_partition(members, [&](const Member& member) { return choice.needed.contains(member.file); });
}

void Mount::examine(Member& member, int depth) {
    Asset& asset = member.asset;
    const bool is_stream = has_extension(asset.source, {".ress", ".resource"});
    if (asset.is_requested && !member.is_project_asset && !is_stream) {
        if (const auto format = container_format_of(*asset.data, file_name_of(asset.source));
            format != ContainerFormat::none) {
            if (depth >= limits::archive_depth)
                fail(Code::limit_exceeded,
                     "archives lie inside each other deeper than the limit of {} levels; unpack one",
                     limits::archive_depth);
            member.contents = std::make_unique<Volume>(
                storage_.open_container(format, joined(asset.volume->name, asset.stored_path), asset.data));
            if (member.contents->kind == Volume::Kind::bundle)
                member.members = examined_members(*member.contents, {""}, depth + 1);
            return;
        }
        const bool is_source =
            member.meta || has_extension(asset.source, {".unity", ".prefab", ".asset", ".mat", ".anim", ".controller"});
        asset.is_built = !is_source && is_serialized_file(asset.data->read_head(64), asset.data->size());
    }
    if (asset.is_built) {
        asset.source = std::string(file_name_of(asset.source));
        return;
    }
    const std::optional<Guid> guid = member.meta ? guid_in(*asset.meta) : std::nullopt;
    if (member.meta && !guid)
        report_.warn(Code::damaged, {asset.source}, "its .meta gives no GUID, so references to it cannot be followed");
    asset.guid = guid.value_or(Guid{hash128(as_bytes(asset.source))});
}

std::vector<Mount::Member> Mount::examined_members(const Volume& volume, const Request& request, int depth) {
    const VolumeLayout layout(volume);
    std::vector<Member> members = members_of(volume, layout, request);
    const VolumePlan plan = plan_volume && volume.kind != Volume::Kind::bundle ? plan_volume(volume) : VolumePlan();
    for (Member& member : members)
        if (plan.is_content && !member.is_named && !plan.is_content(member.file->path))
            member.asset.is_requested = false;
    follow_catalogs(volume, members, plan.select);
    pool_.for_each(members.size(), [&](size_t i) {
        Member& member = members[i];
        member.is_readable =
            report_.attempt(member.asset.is_requested ? Level::error : Level::warning,
                            {joined(volume.name, member.asset.source)}, [&] { examine(member, depth); });
        if (member.meta && needs_other_software(member.file->path))
            if (const StoredFile* result = layout.import_result_of(member.file->path, member.asset.guid.text()))
                member.asset.meta_data = result->source;
    });
    if (volume.kind != Volume::Kind::bundle) note_absent_assets(volume, layout, members);
    return members;
}

void Mount::add_volume(Volume opened, const Request& request, int depth) {
    const Volume& volume = *volumes_.emplace_back(std::make_unique<Volume>(std::move(opened)));
    std::vector<Member> members = examined_members(volume, request, depth);
    // Of packages that hold the same asset the first wins, so they keep the order in which the user named them.
    if (request.size() > 1)
        std::ranges::stable_sort(members, {}, [&](const Member& member) {
            const bool may_overlap =
                member.is_named && member.contents && member.contents->kind != Volume::Kind::bundle;
            return may_overlap ? std::ranges::find(request, member.file->path) - request.begin() : -1;
        });
    add_members(std::move(members), depth);
}

void Mount::add_members(std::vector<Member> members, int depth) {
    for (Member& member : members) {
        const Asset& asset = member.asset;
        if (member.is_named) {
            const bool is_package = member.contents && member.contents->kind == Volume::Kind::package;
            inputs.push_back({std::string(file_name_of(asset.source)), is_package ? asset.data : nullptr});
        }
        if (member.contents && member.contents->kind == Volume::Kind::bundle) {
            volumes_.push_back(std::move(member.contents));
            add_members(std::move(member.members), depth + 1);
        } else if (member.contents) {
            add_volume(std::move(*member.contents), {""}, depth + 1);
        } else if (member.is_readable) {
            if (member.is_named && asset.is_requested) named_files.push_back(assets.size());
            if (asset.is_requested && has_extension(asset.source, {".unitypackage"}) && member.is_project_asset)
                report_.inform(Code::not_converted, {asset.source},
                               "a package inside a project is not opened; give it as an input of its own");
            assets.push_back(std::move(member.asset));
        }
    }
}

void Mount::note_absent_assets(const Volume& volume, const VolumeLayout& layout, std::span<const Member> members) {
    std::unordered_set<const StoredFile*> paired;
    for (const Member& member : members) paired.insert(member.meta);
    for (const StoredFile& file : volume.files) {
        if (!VolumeLayout::is_meta(file.path) || paired.contains(&file)) continue;
        const std::string_view path = layout.project_path(file.path);
        report_.attempt(Level::warning, {path}, [&] {
            if (const auto guid = guid_in(*file.source)) absent.emplace(*guid, path.substr(0, path.rfind('.')));
        });
    }
}

} // namespace unprefab
