#include "storage/file_list.hpp"

#include "base/report.hpp"
#include "base/text.hpp"
#include "storage/portable_path.hpp"
#include "storage/sources.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// The part's number, if `path` ends in `.splitN`.
std::optional<int64_t> split_number(std::string_view path) {
    const size_t dot = path.rfind('.');
    if (dot == std::string_view::npos || !path.substr(dot).starts_with(split_marker)) return std::nullopt;
    const std::string_view digits = path.substr(dot + split_marker.size());
    const auto number = parse_integer(digits);
    return number && *number >= 0 && std::to_string(*number) == digits ? number : std::nullopt;
}

std::string below(std::string_view folder, std::string_view name) {
    return folder.empty() ? std::string(name) : std::string(folder).append("/").append(name);
}

} // namespace

std::string contained_path(std::string_view path, std::string_view container, Report& report) {
    RelativePath relative = relative_path(path);
    if (relative.led_outside) {
        report.warn(Code::unsafe_path, {container, path},
                    "a path is absolute or leads upwards, so it was changed to stay inside: " + relative.text);
    }
    return std::move(relative.text);
}

bool is_ignored(std::string_view path, bool is_folder, const std::function<bool(const std::string&)>& exists) {
    // A folder with a .meta is an asset, whatever it is called.
    const auto is_cache = [&](std::string_view folder) {
        return exists(below(folder_of(folder), "Assets")) && !exists(std::string(folder) + ".meta");
    };
    const std::string_view name = file_name_of(path);
    if (file_name_of(folder_of(path)) == "Library" && is_cache(folder_of(path)))
        return name != "PackageCache" && name != "metadata";
    // What macOS adds beside a file on a foreign disk or in an archive.
    if (!is_folder) return name.starts_with("._");
    if (name.starts_with('.') || name == "__MACOSX") return true;
    return (name == "Temp" || name == "Logs" || name == "obj") && is_cache(path);
}

void sort_files(Volume& volume, Report& report) {
    std::ranges::stable_sort(volume.files, {}, &StoredFile::path);
    std::vector<StoredFile> distinct;
    distinct.reserve(volume.files.size());
    for (StoredFile& file : volume.files) {
        if (!distinct.empty() && distinct.back().path == file.path) {
            report.warn(Code::repaired, {volume.name, file.path}, "several files have one path; the last is used");
            distinct.pop_back();
        }
        distinct.push_back(std::move(file));
    }
    volume.files = std::move(distinct);
}

void join_split_files(Volume& volume, Report& report) {
    sort_files(volume, report);
    std::map<std::string, std::map<int64_t, Source>> wholes;
    for (StoredFile& file : volume.files) {
        if (const auto number = split_number(file.path))
            wholes[file.path.substr(0, file.path.rfind('.'))][*number] = std::move(file.source);
    }
    if (wholes.empty()) return;
    std::erase_if(volume.files, [](const StoredFile& file) { return !file.source; });
    for (auto& [path, numbered] : wholes) {
        std::vector<Source> parts;
        while (numbered.contains(std::ssize(parts))) parts.push_back(numbered[std::ssize(parts)]);
        if (parts.size() < numbered.size()) {
            report.add(Level::error, Code::damaged, {below(volume.name, path)},
                       "its part .split" + std::to_string(parts.size()) +
                           " is missing, so the later ones are not read");
        }
        if (!parts.empty()) volume.files.push_back({path, joined(std::move(parts))});
    }
    sort_files(volume, report);
}

} // namespace unprefab
