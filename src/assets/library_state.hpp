#pragma once

#include "assets/addressables/addressables.hpp"
#include "assets/asset_index.hpp"
#include "assets/model/model.hpp"
#include "assets/mount.hpp"
#include "assets/script.hpp"
#include "base/once.hpp"
#include "formats/serialized/layouts.hpp"

#include <deque>

namespace unprefab {

/// An asset with what has been read of it. Every Asset that a Library hands out is one.
struct OpenAsset : Asset {
    explicit OpenAsset(Asset asset) : Asset(std::move(asset)) {}

    static const OpenAsset& of(const Asset& asset) { return static_cast<const OpenAsset&>(asset); }

    struct Meta {
        Arena arena;
        Value importer;
    };
    mutable Once<AssetFormat> format;
    mutable Once<Meta> parsed_meta;
    mutable Once<bool> is_fault_reported;
    /// A model has the first, and any other file of objects the second.
    mutable Once<std::unique_ptr<const Model>> model;
    mutable Once<std::unique_ptr<const ObjectFile>> objects;
    /// Null if it is damaged.
    mutable Once<std::unique_ptr<const ObjectFile>> meta_data_objects;
};

/// A Mount's assets, ready to be looked up.
struct AssetSet {
    AssetSet(Storage& storage, Report& report, TaskPool& pool) : mount(storage, report, pool) {}

    /// Takes over the mounted assets, and numbers them from `first_index`.
    void index_mounted_assets(uint32_t first_index);

    Mount mount;
    std::deque<OpenAsset> owned;
    std::vector<const Asset*> assets;
    AssetIndex index;
};

struct Library::State {
    State(const LibrarySettings& settings, Report& report, TaskPool& pool);

    /// The objects of the asset's `metaData`. Null if it has none, or, with a warning, a damaged one.
    const ObjectFile* meta_data_of(const Asset& asset, Report& report);
    /// A built file or stream, among the inputs or else beside them.
    const Asset* built_file(std::string_view path, const Asset& from, TaskPool& pool);

    UnityVersion assumed_version;
    std::string blender;
    Storage storage;
    Layouts layouts;
    std::vector<Bytes> id_tables;
    std::vector<Volume> assemblies;
    Addressables addressables;
    AssetSet inputs;
    std::unique_ptr<Scripts> scripts;
    /// Nobody asked for the neighbours, so their faults are not the run's.
    Report neighbours_report;
    Once<std::unique_ptr<AssetSet>> neighbours;
    std::deque<OpenAsset> built_ins;
};

} // namespace unprefab
