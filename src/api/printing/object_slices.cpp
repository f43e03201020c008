#include "api/printing/object_slices.hpp"

#include "api/inputs/selection.hpp"
#include "assets/addressables/addressables.hpp"
#include "assets/container_names.hpp"
#include "base/text.hpp"
#include "codecs/dds.hpp"
#include "codecs/image_file.hpp"

#include <algorithm>

namespace unprefab {
namespace {

bool is_image_file(const Asset& asset) {
    const Bytes head = asset.data->read_head(32);
    return is_dds(head) || image_format_of(head, asset.source) != ImageFileFormat::none;
}

std::vector<const Asset*> object_files(const Library& library, bool with_images) {
    const std::span<const Asset* const> assets = library.assets();
    std::vector<const Asset*> files(assets.size());
    library.pool().for_each(assets.size(), [&](size_t i) {
        const Asset& asset = *assets[i];
        if (!asset.is_requested || asset.is_built) return;
        library.report().attempt(Level::error, {asset.source}, [&] {
            if (library.format(asset) != AssetFormat::other || (with_images && is_image_file(asset))) files[i] = &asset;
        });
    });
    std::erase(files, nullptr);
    std::ranges::copy(readable_built_files(library), std::back_inserter(files));
    return files;
}

void add_slices(const Library& library, const Asset& asset, std::vector<Slice>& slices) {
    constexpr uint64_t slice_bytes = 256 << 10;
    if (library.format(asset) == AssetFormat::other) return slices.push_back({&asset});
    const std::span<const ObjectInfo> objects = library.objects(asset).objects();
    uint64_t bytes = slice_bytes;
    for (size_t index = 0; index < objects.size(); bytes += objects[index++].size) {
        // A large object stands alone, so that its text is never appended to another.
        if (bytes + objects[index].size >= slice_bytes) {
            slices.push_back({&asset, index});
            bytes = 0;
        }
        ++slices.back().count;
    }
}

/// Whole files by their source, and built objects by their container's name.
std::vector<Slice> selected_slices(const Library& library, std::span<const Asset* const> files,
                                   std::span<const std::string> patterns) {
    const ContainerNames containers = read_container_names(library);
    std::vector<Selectable> things;
    std::vector<ObjectKey> keys;
    for (const Asset* file : files) {
        things.push_back({file->source, stem_of(file->source)});
        keys.push_back({file});
    }
    for (const auto& [key, source] : containers) {
        things.push_back({source, stem_of(source), library.addressables().address_of(*key.asset, source).keys});
        keys.push_back(key);
    }
    std::vector<Slice> slices;
    for (const size_t i : select(things, patterns, library.report())) {
        const ObjectKey key = keys[i];
        library.report().attempt(Level::error, {key.asset->source}, [&] {
            if (key.id == 0) return add_slices(library, *key.asset, slices);
            if (const auto index = library.objects(*key.asset).find(key.id)) slices.push_back({key.asset, *index, 1});
        });
    }
    return slices;
}

} // namespace

std::vector<Slice> object_slices(const Library& library, std::span<const std::string> patterns, bool with_images) {
    const std::vector<const Asset*> files = object_files(library, with_images);
    if (!patterns.empty()) return selected_slices(library, files, patterns);
    std::vector<Slice> slices;
    for (const Asset* file : files)
        library.report().attempt(Level::error, {file->source}, [&] { add_slices(library, *file, slices); });
    return slices;
}

} // namespace unprefab
