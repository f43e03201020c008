// The part of Library that follows references from one file to another.
#include "assets/library_state.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// How the file that a reference leaves `from` for is named: by GUID, or by path.
External target_of(const Library& library, const Asset& from, const Reference& reference) {
    if (reference.external == 0) return {reference.guid};
    const std::span<const External> externals = library.objects(from).externals();
    if (reference.external < 0 || static_cast<size_t>(reference.external) > externals.size())
        throw Error(
            Code::damaged,
            fmt::format("a reference names external file {}, but there are {}", reference.external, externals.size()),
            from.source);
    return externals[reference.external - 1];
}

const Asset* built_in_named(const std::deque<OpenAsset>& built_ins, const External& target) {
    for (const Asset& asset : built_ins)
        if (target.guid == asset.guid || equal_ignoring_case(file_name_of(target.path), asset.source)) return &asset;
    return nullptr;
}

} // namespace

const Asset* Library::State::built_file(std::string_view path, const Asset& from, TaskPool& pool) {
    trace::note_search(stem_of(path));
    if (const Asset* asset = inputs.index.by_file_name(path, &from); asset && (asset->is_requested || !from.is_built))
        return asset;
    const auto mount_neighbours = [&] {
        auto set = std::make_unique<AssetSet>(storage, neighbours_report, pool);
        for (const Surroundings& surroundings : inputs.mount.lone_built_files) set->mount.add_neighbours(surroundings);
        for (Asset& asset : set->mount.assets) asset.is_requested = false;
        set->index_mounted_assets(static_cast<uint32_t>(inputs.assets.size()));
        return set;
    };
    return neighbours.get(mount_neighbours)->index.by_file_name(path, &from);
}

std::optional<ObjectKey> Library::resolve(const Asset& from, Value reference) const {
    return resolve(from, Reference::of(reference));
}

std::optional<ObjectKey> Library::resolve(const Asset& from, const Reference& reference) const {
    if (reference.is_null()) return std::nullopt;
    if (reference.is_local()) return ObjectKey{&from, reference.id};

    const External target = target_of(*this, from, reference);
    if (const Asset* built_in = built_in_named(state_->built_ins, target)) return ObjectKey{built_in, reference.id};
    if (const Asset* asset = state_->inputs.index.by_guid(target.guid, &from)) {
        trace::note_asset(asset->source);
        return ObjectKey{asset, reference.id};
    }
    if (target.guid) trace::note_search(target.guid.text());
    if (from.is_built || !target.guid) {
        if (const Asset* asset = state_->built_file(target.path, from, pool_)) return ObjectKey{asset, reference.id};
        fail(Code::missing_asset,
             "no input holds the file {}; give the bundle or folder that has it as a further input",
             file_name_of(target.path));
    }
    const std::map<Guid, std::string>& absent = state_->inputs.mount.absent;
    if (const auto found = absent.find(target.guid); found != absent.end())
        fail(Code::missing_asset, "the asset {} ({}) has a .meta but no file; restore the file", target.guid.text(),
             found->second);
    fail(Code::missing_asset, "no input holds the asset {}; give the package that has it as a further input",
         target.guid.text());
}

std::optional<ObjectKey> Library::follow(const Asset& from, Value reference, Subject subject) const {
    return follow(from, Reference::of(reference), subject);
}

std::optional<ObjectKey> Library::follow(const Asset& from, const Reference& reference, Subject subject) const {
    // Not Report::attempt: GCC 12 drops an optional's first value when a call that may throw assigns to it.
    try {
        return resolve(from, reference);
    } catch (const Error& error) {
        report_.add(Level::warning, error, subject);
        return std::nullopt;
    }
}

Guid Library::guid_of(const Asset& from, Value field) const {
    const Reference reference = Reference::of(field);
    if (reference.is_null()) return {};
    if (reference.is_local()) return from.guid;
    const External target = target_of(*this, from, reference);
    const Asset* built_in = built_in_named(state_->built_ins, target);
    return built_in ? built_in->guid : target.guid;
}

Bytes Library::read_stream(const Asset& from, Value location) const {
    std::string path(location["path"].or_else(location["m_Source"]).text());
    // A project that was exported from a game on Windows names its streams so.
    std::ranges::replace(path, '\\', '/');
    const auto offset = static_cast<uint64_t>(location["offset"].or_else(location["m_Offset"]).integer());
    const auto size = static_cast<uint64_t>(location["size"].or_else(location["m_Size"]).integer());
    if (path.empty() || size == 0) return {};
    const Asset* stream = state_->built_file(path, from, pool_);
    if (!stream)
        fail(Code::missing_asset, "no input holds the stream {}, which lies beside its file in the game",
             file_name_of(path));
    trace::note_asset(stream->source);
    // This tells a Git LFS pointer from a stream that is cut short.
    constexpr uint64_t longest_pointer = 1024;
    if (stream->data->size() < longest_pointer) contents(*stream);
    return in_file(stream->source, [&] { return stream->data->read(offset, size); });
}

} // namespace unprefab
