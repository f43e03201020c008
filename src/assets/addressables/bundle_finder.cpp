#include "assets/addressables/bundle_finder.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace unprefab {
namespace {

constexpr std::string_view runtime_path = "{unityengine.addressableassets.addressables.runtimepath}";

/// In lower case, with forward slashes, and with the catalog's folder for the placeholder.
std::string path_of(std::string_view internal_id, std::string_view catalog_folder) {
    std::string path = lower_case(internal_id);
    std::ranges::replace(path, '\\', '/');
    if (path.find("://") != std::string::npos) return path.substr(0, path.find('?'));
    if (path.starts_with(runtime_path)) path.replace(0, runtime_path.size(), lower_case(catalog_folder));
    return path.starts_with('/') ? path.substr(1) : path;
}

size_t shared_length(auto&& a, auto&& b) {
    return std::ranges::mismatch(a, b).in1 - a.begin();
}

} // namespace

std::string PlacedFile::path() const {
    return volume->name.empty() ? file->path : fmt::format("{}/{}", volume->name, file->path);
}

void BundleFinder::add(const Volume& volume) {
    for (const StoredFile& file : volume.files) {
        const std::string_view folder = folder_of(file.path);
        const std::string name = file_name_of(file.path) == cached_bundle_name
                                     ? fmt::format("{}/{}", file_name_of(folder_of(folder)), file_name_of(folder))
                                     : std::string(file_name_of(file.path));
        by_name_.emplace(lower_case(name), PlacedFile{&volume, &file});
    }
}

PlacedFile BundleFinder::find(const Location& bundle, PlacedFile catalog) const {
    const std::string wanted = path_of(bundle.internal_id, folder_of(catalog.file->path));
    auto found = by_name_.equal_range(std::string(file_name_of(wanted)));
    if (found.first == found.second)
        found = by_name_.equal_range(lower_case(bundle.bundle->name + '/' + bundle.bundle->hash));
    const auto merit = [&](const auto& candidate) {
        const auto [volume, file] = candidate.second;
        const std::string path = lower_case(file->path);
        return std::tuple(volume == catalog.volume && path == wanted, file->source->size() == bundle.bundle->size,
                          shared_length(path | std::views::reverse, wanted | std::views::reverse),
                          volume == catalog.volume, shared_length(file->path, catalog.file->path),
                          candidate.second.path());
    };
    const auto best = std::ranges::max_element(found.first, found.second, {}, merit);
    return best == found.second ? PlacedFile() : best->second;
}

} // namespace unprefab
