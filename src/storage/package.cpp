#include "storage/package.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "storage/file_list.hpp"
#include "storage/storage_state.hpp"
#include "storage/tar.hpp"
#include "storage/unpack.hpp"

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

constexpr uint64_t longest_pathname = 4096;
/// The one entry that has no GUID: the package's dependencies.
constexpr std::string_view manifest_folder = "packagemanagermanifest";

bool is_guid(std::string_view text) {
    constexpr size_t digits = 32;
    return text.size() == digits && text.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

std::string member_path(const TarMember& member) {
    std::string path = member.name;
    std::ranges::replace(path, '\\', '/');
    return path;
}

/// The members of one GUID's folder.
struct Entry {
    Source pathname;
    Source asset;
    Source meta;
    Source meta_data;
    Source preview;
    bool is_cut = false;
};

std::map<std::string, Entry> entries_of(const std::vector<TarMember>& members, const Volume& volume, Report& report) {
    constexpr std::pair<std::string_view, Source Entry::*> roles[] = {{"pathname", &Entry::pathname},
                                                                      {"asset", &Entry::asset},
                                                                      {"asset.meta", &Entry::meta},
                                                                      {"metaData", &Entry::meta_data},
                                                                      {"preview.png", &Entry::preview}};
    std::map<std::string, Entry> entries;
    for (const TarMember& member : members) {
        const std::string path = member_path(member);
        for (const auto& [name, role] : roles) {
            if (file_name_of(path) != name || member.kind == TarMember::Kind::folder) continue;
            if (member.kind == TarMember::Kind::link_or_device) {
                report.warn(Code::unsafe_path, {volume.name, path}, "a member is a link, which is not followed");
                continue;
            }
            Entry& entry = entries[std::string(file_name_of(folder_of(path)))];
            entry.*role = member.content;
            if (!member.content && role == &Entry::asset) entry.is_cut = true;
        }
    }
    return entries;
}

std::string first_line(const ByteSource& pathname) {
    const Bytes content = pathname.read_head(longest_pathname);
    const std::string_view text = without_bom(content.text());
    return std::string(text.substr(0, text.find_first_of(std::string_view("\r\n\0", 3))));
}

void add_entries(const std::map<std::string, Entry>& entries, Volume& volume, StorageState& state) {
    Report& report = state.report;
    std::set<std::string> taken;
    for (const auto& [guid, entry] : entries) {
        std::string path = entry.pathname ? first_line(*entry.pathname) : "";
        if (!is_utf8(path)) path = state.name_encoding.decode(path, report, volume.name);
        path = contained_path(path, volume.name, report);
        if (path.empty() || entry.is_cut) {
            if (entry.asset || entry.is_cut)
                report.warn(Code::damaged, {volume.name, path.empty() ? guid : path},
                            "an asset is left out, since its content or its path is missing");
            continue;
        }
        if (!taken.insert(path).second) {
            if (!entry.asset) continue; // a folder that two merged packages both have
            report.warn(Code::repaired, {volume.name, path}, "two assets have one path, so one has its GUID added");
            path.insert(path.size() - extension_of(path).size(), " " + guid);
        }
        Source meta = entry.meta;
        if (!meta && is_guid(guid)) {
            meta = source_of(Bytes("fileFormatVersion: 2\nguid: " + lower_case(guid) + "\n"));
            if (entry.asset && !entry.meta_data)
                report.inform(Code::repaired, {volume.name, path}, "an asset has no .meta, so defaults are used");
        }
        if (meta) volume.files.push_back({path + ".meta", std::move(meta)});
        if (entry.preview) volume.previews.emplace(path, entry.preview);
        if (entry.asset) volume.files.push_back({std::move(path), entry.asset, entry.meta_data});
    }
}

} // namespace

bool starts_like_package(Bytes tar_head) {
    if (!starts_with_tar_header(tar_head)) return false;
    const auto tells = [](const TarMember& member) {
        const std::string path = member_path(member);
        const auto is_entry = [](std::string_view part) { return is_guid(part) || part == manifest_folder; };
        const auto parts = split(path, '/');
        // The Asset Store's icon may come first, and fill all that is looked at.
        return parts.back() == ".icon.png" || std::ranges::any_of(parts, is_entry);
    };
    return std::ranges::any_of(read_tar(source_of(std::move(tar_head))).members, tells);
}

void read_package(StorageState& state, Volume& volume) {
    const bool gzipped = is_gzip(*volume.container);
    const Unpacked unpacked = gzipped ? unpack_gzip(state, volume.container) : Unpacked{volume.container};
    const TarContents tar = read_tar(unpacked.data);
    std::string fault = unpacked.fault.empty() ? tar.fault : unpacked.fault;
    // Only gzip's checksum can vouch for an archive without its end mark.
    if (fault.empty() && !gzipped && !tar.marks_end)
        fault = fmt::format("offset {}: the archive is cut short", unpacked.data->size());

    add_entries(entries_of(tar.members, volume, state.report), volume, state);
    sort_files(volume, state.report);
    if (volume.files.empty()) {
        if (fault.empty()) fail(Code::unrecognised, "this archive holds no Unity assets");
        fail(Code::damaged, "{}; download or export the package again", fault);
    }
    if (!fault.empty()) {
        state.report.add(Level::error, Code::damaged, {volume.name},
                         fault + "; the assets that could be read are used. Download or export the package again");
    }
}

} // namespace unprefab
