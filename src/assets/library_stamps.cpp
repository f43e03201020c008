// The part of Library that tells whether what an earlier run read has changed.
#include "assets/library_state.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace unprefab {
namespace {

uint64_t stamp_of_content(const ByteSource& source) {
    constexpr uint64_t piece = 16 << 20;
    Stamp stamp;
    for (uint64_t at = 0; at < source.size(); at += piece)
        stamp.add(source.read(at, std::min(piece, source.size() - at)).text());
    return stamp.value;
}

/// A game is never read whole for a hash, so built files go by the times of the file on disk that holds them.
uint64_t stamp_of_data(const Asset& asset) {
    const bool is_in_bundle = asset.volume->kind == Volume::Kind::bundle;
    const ByteSource& stored = is_in_bundle ? *asset.volume->container : *asset.data;
    const uint64_t on_disk = asset.meta ? 0 : stored.stamp();
    if (on_disk != 0) return on_disk;
    const Source& archive = asset.volume->container;
    return !asset.meta && archive && archive->stamp() != 0 ? archive->stamp() : stamp_of_content(stored);
}

void add_identity(Stamp& stamp, const Asset& asset) {
    stamp.add(asset.source).add(as_text(asset.guid.bytes)).add(asset.volume->name).add(asset.is_requested);
}

} // namespace

uint64_t Library::stamp_of_asset(std::string_view source) const {
    const AssetIndex& index = state_->inputs.index;
    Stamp stamp;
    for (const Asset* asset : index.by_stem(stem_of(source))) {
        // Built files name each other by file name alone, in any letter case.
        if (asset->is_built ? !names_match(asset->source, file_name_of(source)) : asset->source != source) continue;
        add_identity(stamp, *asset);
        stamp.add(index.by_guid(asset->guid, nullptr) == asset);
        if (index.by_guid(asset->guid, asset) != asset) stamp.add(std::string_view("replaced"));
        stamp.add(Report().attempt(Level::info, {}, [&] {
            stamp.add(stamp_of_data(*asset)).add(asset->meta ? stamp_of_content(*asset->meta) : 0);
            if (asset->meta_data) stamp.add(stamp_of_content(*asset->meta_data));
            const auto preview = asset->volume->previews.find(asset->stored_path);
            if (preview != asset->volume->previews.end()) stamp.add(stamp_of_content(*preview->second));
        }));
    }
    return stamp.value;
}

/// After a `*` comes a part of the path.
uint64_t Library::stamp_of_search(std::string_view name) const {
    const AssetSet& set = state_->inputs;
    Stamp stamp;
    for (const Asset* asset : set.index.by_stem(name)) add_identity(stamp, *asset);
    if (name.starts_with('*'))
        for (const Asset* asset : set.assets)
            if (asset->source.find(name.substr(1)) != std::string::npos) add_identity(stamp, *asset);
    if (const std::optional<Guid> guid = Guid::parse(name)) {
        if (const Asset* asset = set.index.by_guid(*guid, nullptr)) add_identity(stamp, *asset);
        if (const auto absent = set.mount.absent.find(*guid); absent != set.mount.absent.end())
            stamp.add(absent->second);
    }
    return stamp.value;
}

uint64_t Library::stamp_of_untraced() const {
    const bool has_lone_built_file = !state_->inputs.mount.lone_built_files.empty();
    Stamp stamp;
    for (const Asset* asset : state_->inputs.assets) {
        const bool is_assembly = !asset->meta && extension_of(asset->source) == ".dll";
        if (is_assembly || has_lone_built_file) stamp.add(asset->source).add(stamp_of_data(*asset));
    }
    return stamp.value;
}

} // namespace unprefab
