#include "assets/duplicate_guids.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "storage/volume.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace unprefab {
namespace {

/// A .meta's lines above the importer only say when and by whom it was made.
std::string_view import_settings_in(const Bytes& meta) {
    return meta.text().substr(std::min(meta.text().find("Importer:"), meta.size()));
}

bool have_same_bytes(const ByteSource& a, const ByteSource& b) {
    constexpr uint64_t piece = 16 << 20;
    if (a.size() != b.size()) return false;
    for (uint64_t at = 0; at < a.size(); at += piece) {
        const uint64_t size = std::min(piece, a.size() - at);
        if (a.read(at, size).text() != b.read(at, size).text()) return false;
    }
    return true;
}

bool have_same_content(const Asset& a, const Asset& b) {
    return have_same_bytes(*a.data, *b.data) &&
           import_settings_in(a.meta->read_all()) == import_settings_in(b.meta->read_all());
}

std::string_view label_of(const Volume& volume) {
    return volume.name.empty() ? volume.folder_name : volume.name;
}

using GuidsByVolume = std::map<const Volume*, std::set<Guid>>;

GuidsByVolume scenes_and_prefabs(std::span<const Asset* const> assets) {
    GuidsByVolume guids;
    for (const Asset* asset : assets)
        if (const std::string extension = extension_of(asset->source); extension == ".unity" || extension == ".prefab")
            guids[asset->volume].insert(asset->guid);
    return guids;
}

} // namespace

void resolve_duplicate_guids(std::span<const Asset* const> assets, AssetIndex& index, Report& report) {
    // By the volumes of the first and of the later one.
    std::map<std::pair<const Volume*, const Volume*>, std::vector<const Asset*>> differing;
    for (const Asset* asset : assets) {
        const Asset* first = asset->meta && asset->is_requested ? index.by_guid(asset->guid, nullptr) : nullptr;
        if (!first || first == asset) continue;
        if (first->source != asset->source) {
            report.warn(Code::duplicate_guid, {asset->source},
                        fmt::format("{} has the same GUID; a reference leads to the nearer of the two", first->source));
        } else if (first->is_requested && first->meta) {
            report.attempt(Level::warning, {asset->source}, [&] {
                if (!have_same_content(*first, *asset)) differing[{first->volume, asset->volume}].push_back(asset);
            });
        }
    }
    if (differing.empty()) return;

    GuidsByVolume roots = scenes_and_prefabs(assets);
    for (const auto& [volumes, later_assets] : differing) {
        const auto [winner, loser] = volumes;
        const bool replaces = std::ranges::includes(roots[loser], roots[winner]);
        const bool is_packed = loser->name.find('/') != std::string::npos;
        const std::string message = fmt::format(
            "{} has other content under the same GUID and path, and is used instead{}; to choose this one, {}give it "
            "alone or as the first input",
            label_of(*winner), replaces ? "" : ", except where this one's own assets refer to it",
            is_packed ? "unpack any zip around it, and " : "");
        for (const Asset* asset : later_assets) {
            report.warn(Code::duplicate_guid, {label_of(*loser), asset->source}, message);
            if (replaces) index.forget_guid(*asset);
        }
    }
}

} // namespace unprefab
