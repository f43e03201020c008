#include "assets/asset_index.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"

#include <algorithm>

namespace unprefab {
namespace {

size_t nearness(const Asset& asset, const Asset* near) {
    if (!near || asset.volume != near->volume) return 0;
    return 1 + (std::ranges::mismatch(asset.stored_path, near->stored_path).in1 - asset.stored_path.begin());
}

template <class Fits>
const Asset* nearest(std::span<const Asset* const> candidates, const Asset* near, Fits fits) {
    const Asset* best = nullptr;
    for (const Asset* asset : candidates)
        if (fits(*asset) && (!best || nearness(*asset, near) > nearness(*best, near))) best = asset;
    return best;
}

} // namespace

void AssetIndex::add(const Asset& asset) {
    if (asset.guid) by_guid_[asset.guid].push_back(&asset);
    by_stem_[match_key(stem_of(asset.source))].push_back(&asset);
    if (!asset.is_built) by_source_[match_key(asset.source)].push_back(&asset);
}

void AssetIndex::forget_guid(const Asset& asset) {
    std::erase(by_guid_[asset.guid], &asset);
}

const Asset* AssetIndex::by_guid(const Guid& guid, const Asset* near) const {
    const auto found = by_guid_.find(guid);
    return found == by_guid_.end() ? nullptr : nearest(found->second, near, [](const Asset&) { return true; });
}

const Asset* AssetIndex::by_source(std::string_view source, const Asset* near) const {
    // Thousands of files may share a name, but a built one has no folder in its source.
    if (!folder_of(source).empty()) {
        const auto found = by_source_.find(match_key(source));
        return found == by_source_.end() ? nullptr : nearest(found->second, near, [](const Asset&) { return true; });
    }
    return nearest(by_stem(stem_of(source)), near,
                   [&](const Asset& asset) { return names_match(asset.source, source); });
}

const Asset* AssetIndex::by_file_name(std::string_view path, const Asset* near) const {
    return nearest(by_stem(stem_of(path)), near,
                   [&](const Asset& asset) { return names_match(file_name_of(asset.source), file_name_of(path)); });
}

std::span<const Asset* const> AssetIndex::by_stem(std::string_view stem) const {
    const auto found = by_stem_.find(match_key(stem));
    if (found == by_stem_.end()) return {};
    return found->second;
}

} // namespace unprefab
