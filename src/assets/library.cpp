#include "assets/library_state.hpp"

#include "assets/duplicate_guids.hpp"
#include "assets/field_watcher.hpp"
#include "assets/meta_data.hpp"
#include "assets/model/model.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "formats/serialized/serialized_file.hpp"
#include "formats/yaml/yaml_file.hpp"
#include "formats/yaml/yaml_parser.hpp"
#include "storage/container_format.hpp"

#include <algorithm>

namespace unprefab {
namespace {

void require_no_lfs_pointer(ByteSpan head) {
    if (without_bom(as_text(head)).starts_with("version https://git-lfs"))
        fail(Code::lfs_pointer, "this is a Git LFS pointer, not the file itself; run `git lfs pull` in the repository");
}

[[noreturn]] void refuse(const Library& library, const Asset& asset) {
    const Bytes head = asset.data->read_head(1024);
    require_no_lfs_pointer(head);
    require_no_conflict(head.text());
    if (const std::string cause = why_model_is_unread(library, asset); !cause.empty())
        fail(Code::unsupported, "{}", cause);
    if (const std::string_view format = foreign_archive_format(*asset.data); !format.empty())
        fail(Code::unsupported, "{} archives are not read; unpack it first", format);
    if (starts_like_utf16(head.text())) fail(Code::unsupported, "the file is saved as UTF-16; save it as UTF-8");
    if (head.empty()) fail(Code::damaged, "the file is empty");
    fail(Code::unrecognised, "it is not a Unity asset, a model, a package or a bundle; it may be damaged "
                             "or encrypted");
}

/// A folder holds much else, so a file that cannot be read is missed only if it is named like built content or is an
/// archive.
bool may_hold_content(const Asset& asset) {
    constexpr std::string_view built[] = {".ab", ".assetbundle", ".assets", ".bundle", ".unity3d"};
    constexpr std::string_view archives[] = {".7z", ".rar", ".tar", ".tgz", ".zip"};
    if (asset.is_built || !asset.is_requested || asset.meta) return false;
    const std::string extension = extension_of(asset.source);
    if (std::ranges::count(built, extension) != 0) return true;
    return (std::ranges::count(archives, extension) != 0 || extension_of(stem_of(asset.source)) == ".tar") &&
           !foreign_archive_format(*asset.data).empty();
}

bool holds_game_objects(const ObjectFile* file) {
    return file && std::ranges::count(file->objects(), ClassId::game_object, &ObjectInfo::class_id) != 0;
}

} // namespace

void AssetSet::index_mounted_assets(uint32_t first_index) {
    for (Asset& asset : mount.assets) {
        asset.index = first_index++;
        assets.push_back(&owned.emplace_back(std::move(asset)));
        index.add(owned.back());
    }
    mount.assets = {};
}

Library::State::State(const LibrarySettings& settings, Report& report, TaskPool& pool)
    : assumed_version(settings.unity_version), blender(settings.blender),
      storage(settings.memory_budget, report, NameEncoding(settings.name_encoding)),
      addressables(settings.catalogs, report), inputs(storage, report, pool) {
    for (const std::string& path : settings.id_tables)
        report.attempt(Level::error, {path}, [&] { id_tables.push_back(storage.open_file(path)->read_all()); });
    for (const std::string& path : settings.layout_files)
        report.attempt(Level::error, {path}, [&] { layouts.load(storage.open_file(path)->read_all()); });
    for (const std::string& path : settings.assembly_folders)
        report.attempt(Level::error, {path}, [&] { assemblies.push_back(storage.open_folder(path)); });
    storage.decrypt_block = settings.decrypt_block;
    inputs.mount.plan_volume = settings.plan_volume;
    inputs.mount.addressables = &addressables;
    inputs.mount.add_inputs(settings.inputs);
    addressables.finish();
    inputs.index_mounted_assets(0);

    const auto add_built_in = [&](BuiltIn which, std::string_view name, std::string_view guid) {
        const Asset* real = inputs.index.by_file_name(name, nullptr);
        built_ins.emplace_back(Asset{.source = std::string(name),
                                     .guid = *Guid::parse(guid),
                                     .data = real ? real->data : nullptr,
                                     .volume = real ? real->volume : nullptr,
                                     .built_in = which,
                                     .is_built = real != nullptr,
                                     .index = UINT32_MAX - static_cast<uint32_t>(which)});
    };
    add_built_in(BuiltIn::default_resources, "unity default resources", "0000000000000000e000000000000000");
    add_built_in(BuiltIn::extra, "unity_builtin_extra", "0000000000000000f000000000000000");
}

const ObjectFile* Library::State::meta_data_of(const Asset& asset, Report& report) {
    if (!asset.meta_data) return nullptr;
    const auto open = [&]() -> std::unique_ptr<const ObjectFile> {
        try {
            return std::make_unique<SerializedFile>(asset.source, asset.meta_data, layouts, report);
        } catch (const Error& error) {
            report.warn(
                error.code(), {asset.source},
                fmt::format(
                    asset.volume->kind == Volume::Kind::package
                        ? fmt::runtime("its metaData in the package cannot be read, so default settings are used: {}")
                        : fmt::runtime("its copy in Library/metadata cannot be read: {}"),
                    error.what()));
            return nullptr;
        }
    };
    return OpenAsset::of(asset).meta_data_objects.get(open).get();
}

Library::Library(const LibrarySettings& settings, Report& report, TaskPool& pool)
    : report_(report), pool_(pool), field_watcher_(settings.field_watcher),
      state_(std::make_unique<State>(settings, report, pool)) {
    state_->scripts = std::make_unique<Scripts>(*this, state_->assemblies);
    resolve_duplicate_guids(state_->inputs.assets, state_->inputs.index, report);
    const std::span<const Asset* const> all = state_->inputs.assets;
    for (size_t i = 0; i < all.size(); ++i) {
        const Asset& asset = *all[i];
        const bool is_named = std::ranges::binary_search(state_->inputs.mount.named_files, i);
        report.attempt(is_named ? Level::error : Level::warning, {asset.source}, [&] {
            if ((is_named || may_hold_content(asset)) && !asset.meta && format(asset) == AssetFormat::other)
                refuse(*this, asset);
        });
    }
    // Files without type trees borrow from the others, so all are open before any is read.
    pool.for_each(all.size(), [&](size_t i) {
        const Asset& asset = *all[i];
        if (asset.is_built) report.attempt(Level::error, {asset.source}, [&] { objects(asset); });
    });
}

Library::~Library() = default;

Layouts& Library::layouts() const {
    return state_->layouts;
}

const NameEncoding& Library::name_encoding() const {
    return state_->storage.name_encoding();
}

const Addressables& Library::addressables() const {
    return state_->addressables;
}

const Scripts& Library::scripts() const {
    return *state_->scripts;
}

std::span<const Bytes> Library::id_tables() const {
    return state_->id_tables;
}

const std::string& Library::blender() const {
    return state_->blender;
}

std::span<const Library::Input> Library::inputs() const {
    return state_->inputs.mount.inputs;
}

std::span<const Asset* const> Library::assets() const {
    trace::note_listing();
    return state_->inputs.assets;
}

const Asset* Library::find(const Guid& guid) const {
    if (trace::current()) trace::note_search(guid.text());
    return state_->inputs.index.by_guid(guid, nullptr);
}

const Asset* Library::find(std::string_view source, const Asset* near) const {
    trace::note_search(stem_of(source));
    return state_->inputs.index.by_source(source, near);
}

const Asset* Library::find_beside(const Asset& file, std::string_view relative_path) const {
    std::string relative(relative_path);
    std::ranges::replace(relative, '\\', '/');
    std::string path(folder_of(file.source));
    for (const std::string_view part : split(relative, '/')) {
        if (part == "..")
            path.resize(folder_of(path).size());
        else if (!part.empty() && part != ".")
            path.append(path.empty() ? "" : "/").append(part);
    }
    return find(path, &file);
}

std::span<const Asset* const> Library::find_by_stem(std::string_view stem) const {
    trace::note_search(stem);
    return state_->inputs.index.by_stem(stem);
}

Bytes Library::contents(const Asset& asset) const {
    trace::note_asset(asset.source);
    return in_file(asset.source, [&] {
        if (!asset.data) fail(Code::missing_asset, "this file of Unity's own is not among the inputs");
        Bytes all = asset.data->read_all();
        require_no_lfs_pointer(all);
        return all;
    });
}

AssetFormat Library::format(const Asset& asset) const {
    trace::note_asset(asset.source);
    if (asset.is_built) return AssetFormat::serialized;
    if (!asset.data) return AssetFormat::other;
    return OpenAsset::of(asset).format.get([&] {
        const Bytes head = in_file(asset.source, [&] { return asset.data->read_head(1024); });
        if (is_unity_yaml(head)) return AssetFormat::yaml;
        if (prefers_meta_data(*this, asset, head) && holds_game_objects(state_->meta_data_of(asset, report_)))
            return AssetFormat::imported;
        if (is_model(head, file_name_of(asset.source)) && why_model_is_unread(*this, asset).empty())
            return AssetFormat::model;
        return is_serialized_file(head, asset.data->size()) ? AssetFormat::serialized : AssetFormat::other;
    });
}

Value Library::importer(const Asset& asset) const {
    trace::note_asset(asset.source);
    if (!asset.meta) return {};
    const auto parse = [&] {
        OpenAsset::Meta meta;
        report_.attempt(Level::warning, {asset.source + ".meta"}, [&] {
            const Bytes bytes = asset.meta->read_all();
            const std::string_view text = without_bom(bytes.text());
            meta.arena.keep(bytes.owner());
            require_no_conflict(text);
            for (const Value block : parse_yaml(text, text, meta.arena))
                if (block.key().ends_with("Importer")) meta.importer = block;
            if (const ObjectFile* file = meta.importer ? nullptr : state_->meta_data_of(asset, report_))
                meta.importer = importer_in_meta_data(*file, meta.arena);
            if (field_watcher_ && meta.importer)
                meta.importer = field_watcher_->watched(meta.importer.key(), meta.importer, meta.arena);
        });
        return meta;
    };
    return OpenAsset::of(asset).parsed_meta.get(parse).importer;
}

std::optional<Object> Library::project_settings(const Asset& asset, std::string_view file_name) const {
    trace::note_search(stem_of(file_name));
    const Asset* file = state_->inputs.index.by_file_name(file_name, &asset);
    if (!file || file->volume != asset.volume || file_name_of(folder_of(file->source)) != "ProjectSettings")
        return std::nullopt;
    try {
        const std::span<const ObjectInfo> all = objects(*file).objects();
        if (!all.empty()) return read({file, all.front().id});
    } catch (const Error& error) {
        OpenAsset::of(*file).is_fault_reported.get([&] {
            report_.add(Level::warning, error, {file->source});
            return true;
        });
    }
    return std::nullopt;
}

const Model* Library::model(const Asset& asset) const {
    if (format(asset) != AssetFormat::model) return nullptr;
    return OpenAsset::of(asset).model.get([&] { return std::make_unique<const Model>(*this, asset); }).get();
}

const ObjectFile& Library::objects(const Asset& asset) const {
    if (const Model* imported = model(asset)) return *imported;
    const auto open = [&]() -> std::unique_ptr<const ObjectFile> {
        if (!asset.data) fail(Code::missing_asset, "this file of Unity's own is not among the inputs");
        switch (format(asset)) {
        case AssetFormat::yaml: return std::make_unique<YamlFile>(contents(asset));

        case AssetFormat::imported:
            return std::make_unique<SerializedFile>(asset.source, asset.meta_data, state_->layouts, report_);
        case AssetFormat::model:
        case AssetFormat::other: break;
        case AssetFormat::serialized:
            const UnityVersion assumed = state_->assumed_version.major != 0
                                             ? state_->assumed_version
                                             : UnityVersion::parse(asset.volume->unity_version);
            return std::make_unique<SerializedFile>(asset.source, asset.data, state_->layouts, report_, assumed);
        }
        refuse(*this, asset);
    };
    return *OpenAsset::of(asset).objects.get([&] { return in_file(asset.source, open); });
}

Object Library::read(ObjectKey key) const {
    trace::note_asset(key.asset->source, key.id);
    const ObjectFile& file = objects(*key.asset);
    return in_file(key.asset->source, [&] {
        const std::optional<size_t> index = file.find(key.id);
        if (!index) fail(Code::unresolved_object, "it holds no object with the fileID {}", key.id);
        auto arena = std::make_shared<Arena>();
        const Value fields = read_fields(*key.asset, *index, *arena);
        return Object{key, file.objects()[*index].class_id, fields, std::move(arena)};
    });
}

Value Library::read_fields(const Asset& asset, size_t index, Arena& arena) const {
    const ObjectFile& file = objects(asset);
    const Value fields = file.read(index, arena);
    if (const ClassId id = file.objects()[index].class_id; field_watcher_ && id != ClassId::mono_behaviour)
        return field_watcher_->watched(class_name(id), fields, arena);
    const bool is_partial = asset.is_built && file.objects()[index].class_id == ClassId::mono_behaviour;
    return is_partial && fields["m_UnreadBytes"] ? scripts().complete(asset, index, fields, arena) : fields;
}

std::optional<ClassId> Library::class_of(ObjectKey key) const {
    if (format(*key.asset) == AssetFormat::other) return std::nullopt;
    const ObjectFile& file = objects(*key.asset);
    const std::optional<size_t> index = file.find(key.id);
    if (!index) return std::nullopt;
    return file.objects()[*index].class_id;
}

} // namespace unprefab
