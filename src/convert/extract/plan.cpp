#include "assets/library.hpp"
#include "base/text.hpp"
#include "convert/extract/types.hpp"
#include "storage/portable_path.hpp"
#include "storage/volume.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace unprefab {
namespace {

std::string_view without_extension(std::string_view path) {
    return path.substr(0, path.size() - file_name_of(path).size() + stem_of(path).size());
}

/// A source asset's items stand at its own path, and a built file's in a folder named after its bundle.
std::string stem_of_item(const ExtractType& type, const Asset& asset, std::string_view name) {
    const bool is_in_bundle = asset.volume && asset.volume->kind == Volume::Kind::bundle;
    const std::string_view folder = !asset.is_built ? without_extension(asset.source)
                                    : is_in_bundle  ? std::string_view(asset.volume->name)
                                                    : asset.source;
    std::string stem = fmt::format("{}/{}", type.name, portable_path(folder));
    if (asset.is_built || name != stem_of(asset.source)) stem += '/' + portable_name(name);
    return stem;
}

/// Damage that keeps the name from being read is reported when the object is extracted.
std::string name_of_object(const Library& library, const ExtractType& type, const Asset& asset, size_t index) {
    const ObjectFile& file = library.objects(asset);
    const ObjectInfo& info = file.objects()[index];
    try {
        std::string name = file.name(index);
        if (name.empty() && type.describe) name = type.describe(library, {&asset, info.id});
        return name.empty() ? class_name(info.class_id) : name;
    } catch (const Error&) {
        return class_name(info.class_id);
    }
}

std::vector<SheetEntry> entries_of(const Library& library, const ExtractType& type, const Asset& asset) {
    const std::string extension = extension_of(asset.source);
    if (!asset.is_built && !extension.empty() && type.extensions.find(extension + ' ') != std::string_view::npos)
        return type.list_parts ? type.list_parts(library, asset)
                               : std::vector<SheetEntry>{{0, std::string(stem_of(asset.source))}};

    const AssetFormat format = library.format(asset);
    if (format == AssetFormat::other || (format == AssetFormat::model && !type.is_in_models)) return {};
    std::vector<SheetEntry> entries;
    const std::span<const ObjectInfo> objects = library.objects(asset).objects();
    for (size_t i = 0; i < objects.size(); ++i) {
        if (!objects[i].stripped && std::ranges::count(type.classes, objects[i].class_id) != 0)
            entries.push_back({objects[i].id, name_of_object(library, type, asset, i)});
    }
    return entries;
}

/// The first file of a path keeps it. A later one that differs goes into a folder named after its container.
std::vector<ExtractItem> plan_stored_files(const Library& library, const ExtractType& type) {
    std::vector<ExtractItem> items;
    std::set<const Volume*> seen;
    std::unordered_map<std::string, Source> taken;
    for (const Asset* asset : library.assets()) {
        const Volume* volume = asset->volume;
        if (!asset->is_requested || !volume || !volume->container || !seen.insert(volume).second) continue;
        for (const StoredFile& file : volume->files) {
            library.report().attempt(Level::error, {file.path, {}}, [&] {
                std::string path = portable_path(file.path);
                while (!taken.try_emplace(lower_case(path), file.source).second) {
                    if (taken[lower_case(path)]->read_all().text() == file.source->read_all().text()) return;
                    path.insert(0, portable_name(file_name_of(volume->name)) + '/');
                }
                items.push_back({&type, {}, file.source, std::string(file_name_of(file.path)), file.path, path, asset});
            });
        }
    }
    return items;
}

} // namespace

std::vector<ExtractItem> plan_extraction(const Library& library, const ExtractType& type,
                                         const ContainerNames& containers, Report& report) {
    if (type.restores_files) return plan_stored_files(library, type);
    const std::span<const Asset* const> assets = library.assets();
    std::vector<std::vector<SheetEntry>> entries(assets.size());
    library.pool().for_each(assets.size(), [&](size_t i) {
        if (!assets[i]->is_requested) return;
        report.attempt(Level::error, {assets[i]->source, {}},
                       [&] { entries[i] = entries_of(library, type, *assets[i]); });
    });

    std::vector<ExtractItem> items;
    for (size_t i = 0; i < assets.size(); ++i) {
        for (SheetEntry& entry : entries[i]) {
            const ObjectKey key{assets[i], entry.id};
            const auto container = containers.find(key);
            std::string stem = stem_of_item(type, *key.asset, entry.name);
            items.push_back({.type = &type,
                             .key = key,
                             .name = std::move(entry.name),
                             .source = container == containers.end() ? key.asset->source : container->second,
                             .stem = std::move(stem),
                             .origin = key.asset});
        }
    }
    return items;
}

} // namespace unprefab
