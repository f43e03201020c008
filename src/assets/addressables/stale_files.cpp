#include "assets/addressables/stale_files.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace unprefab {
namespace {

/// The numbers of `catalog_1.2.0.bin` or `catalog_2024.01.31.12.00.00.json`; empty for any other name.
std::vector<int64_t> catalog_version(std::string_view path) {
    constexpr std::string_view prefix = "catalog_";
    const std::string_view stem = stem_of(path);
    if (!stem.starts_with(prefix)) return {};
    std::vector<int64_t> numbers;
    for (const std::string_view part : split(stem.substr(prefix.size()), '.')) {
        const std::optional<int64_t> number = parse_integer(part);
        if (!number) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

bool is_in_download_cache(std::string_view path) {
    return file_name_of(path) == cached_bundle_name;
}

/// The folder that holds a bundle's versions.
std::string_view build_folder(std::string_view path) {
    return is_in_download_cache(path) ? folder_of(folder_of(path)) : folder_of(path);
}

/// The part of a bundle's path that is the same in each build: all but the hash.
std::string_view without_hash(std::string_view path) {
    constexpr size_t hash_digits = 32;
    if (is_in_download_cache(path)) return build_folder(path);
    const std::string_view base = path.substr(0, path.rfind('.'));
    const size_t mark = base.rfind('_');
    return mark != std::string_view::npos && base.size() - mark == hash_digits + 1 ? base.substr(0, mark) : base;
}

} // namespace

void StaleFiles::consider(const StoredFile& file) {
    if (!catalog_version(file.path).empty())
        versioned_catalogs_.insert(&file);
    else if (file.path.ends_with(".bundle") || is_in_download_cache(file.path))
        bundles_.push_back(&file);
}

void StaleFiles::find_catalogs(const Volume& volume, std::span<const PlacedFile> catalogs, Report& report) {
    std::map<std::string_view, std::vector<const StoredFile*>> by_folder;
    for (const PlacedFile& catalog : catalogs)
        if (versioned_catalogs_.contains(catalog.file))
            by_folder[folder_of(catalog.file->path)].push_back(catalog.file);
    const auto version_of = [](const StoredFile* file) { return catalog_version(file->path); };
    for (const auto& [folder, files] : by_folder) {
        const StoredFile* newest = std::ranges::max(files, {}, version_of);
        for (const StoredFile* file : files) {
            if (version_of(file) == version_of(newest)) continue;
            stale_.insert(file);
            report.inform(
                Code::not_converted, {PlacedFile{&volume, file}.path()},
                fmt::format("this catalog is older than {}, which is used; to convert its build, give it as the input",
                            file_name_of(newest->path)));
        }
    }
}

void StaleFiles::find_bundles(const Volume& volume, std::span<const PlacedFile> listed, Report& report) {
    std::unordered_set<const StoredFile*> current;
    std::set<std::string_view> folders;
    std::map<std::string_view, const StoredFile*> successors;
    for (const PlacedFile& bundle : listed) {
        if (bundle.volume != &volume) continue;
        current.insert(bundle.file);
        folders.insert(build_folder(bundle.file->path));
        successors.emplace(without_hash(bundle.file->path), bundle.file);
    }
    for (const StoredFile* file : bundles_) {
        if (current.contains(file) || !folders.contains(build_folder(file->path))) continue;
        stale_.insert(file);
        const std::string path = PlacedFile{&volume, file}.path();
        constexpr std::string_view way_out = "to convert it, give it as an input of its own";
        if (const auto successor = successors.find(without_hash(file->path)); successor != successors.end())
            report.inform(Code::not_converted, {path},
                          fmt::format("this bundle is from another build: the catalog lists {} instead; {}",
                                      successor->second->path, way_out));
        else
            report.warn(
                Code::not_converted, {path},
                fmt::format("no catalog lists this bundle, so it is taken to be from an earlier build; {}", way_out));
    }
}

} // namespace unprefab
