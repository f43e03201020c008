#pragma once

#include "assets/asset.hpp"
#include "base/report.hpp"
#include "base/task_pool.hpp"
#include "formats/object_file.hpp"

namespace unprefab {

class Addressables;
class FieldWatcher;
class Layouts;
class Model;
class NameEncoding;
class Scripts;

/// What an asset holds, told by its content.
enum class AssetFormat {
    other,
    yaml,
    serialized,
    model,
    imported, ///< a model whose objects are those that Unity imported into its Asset::meta_data
};

/// How Addressables catalogs among the inputs are used.
struct CatalogSettings {
    /// Patterns of `--select`. When a catalog answers them all, only the bundles that they need are opened.
    std::vector<std::string> select;
    /// False to read the catalogs alone.
    bool opens_bundles = true;
    /// For a game that spells its bundles' internal ids in its own way.
    std::function<std::string(std::string_view internal_id)> rewrite_internal_id;
};

/// What is known of one volume from outside it.
struct VolumePlan {
    /// Unless it is empty, it stands for CatalogSettings::select.
    std::vector<std::string> select;
    /// Unless it is null, other files are opened only if the user or a catalog names them.
    std::function<bool(std::string_view path)> is_content;
};

struct LibrarySettings {
    std::vector<std::string> inputs;
    /// Files of `ids --json` output, of fileIDs harvested elsewhere.
    std::vector<std::string> id_tables;
    std::vector<std::string> layout_files;
    /// For files whose own version was stripped.
    UnityVersion unity_version;
    uint64_t memory_budget = 0;
    /// Folders of .NET assemblies, for scripts in files without type trees.
    std::vector<std::string> assembly_folders;
    CatalogSettings catalogs;
    /// Sees each volume but a bundle, in turn, before any of its files is opened. It may be null.
    std::function<VolumePlan(const Volume&)> plan_volume;
    /// As Storage::decrypt_block.
    std::function<void(std::string_view bundle_name, size_t block_index, std::span<uint8_t> block)> decrypt_block;
    /// As Inputs::name_encoding.
    std::string name_encoding;
    /// As Inputs::blender.
    std::string blender;
    /// Null but in the audit of unread fields.
    FieldWatcher* field_watcher = nullptr;
};

/// One namespace over all inputs. It follows references and reads objects, lazily and from any thread.
class Library {
public:
    /// An input that cannot be opened becomes an error in the report.
    Library(const LibrarySettings& settings, Report& report, TaskPool& pool);
    ~Library();

    Report& report() const { return report_; }
    TaskPool& pool() const { return pool_; }
    FieldWatcher* field_watcher() const { return field_watcher_; }
    Layouts& layouts() const;
    const NameEncoding& name_encoding() const;
    const Addressables& addressables() const;
    const Scripts& scripts() const;
    /// The contents of LibrarySettings::id_tables.
    std::span<const Bytes> id_tables() const;
    const std::string& blender() const;

    /// All assets, sorted by input and then by path. A .meta file or a folder is none.
    std::span<const Asset* const> assets() const;
    const Asset* find(const Guid& guid) const;
    /// The asset with that `source`, as names_match compares. One from the same volume as `near` wins.
    const Asset* find(std::string_view source, const Asset* near = nullptr) const;
    /// The asset at a path that `file` gives, taken from its own folder.
    const Asset* find_beside(const Asset& file, std::string_view relative_path) const;
    /// The assets whose file name without its extension matches `stem`, in the order of assets().
    std::span<const Asset* const> find_by_stem(std::string_view stem) const;

    /// Throws Error for a Git LFS pointer, with the way out.
    Bytes contents(const Asset& asset) const;
    AssetFormat format(const Asset& asset) const;
    /// The importer's block of the .meta or `metaData`, with a key such as ModelImporter; absent if there is none.
    Value importer(const Asset& asset) const;
    /// The first object of a settings file of the project around `asset`, such as "ProjectSettings.asset".
    std::optional<Object> project_settings(const Asset& asset, std::string_view file_name) const;

    /// The objects of a YAML file, a SerializedFile or a model; opened once. Throws Error for any other asset.
    const ObjectFile& objects(const Asset& asset) const;
    /// The imported model that `objects` reads from; null unless the asset's format is AssetFormat::model. Throws
    /// Error.
    const Model* model(const Asset& asset) const;
    /// Parses the object anew on each call. Throws Error, with Code::unresolved_object if there is none of that id.
    Object read(ObjectKey key) const;
    /// The fields of objects(asset).objects()[index], with those of a script that only its assembly describes.
    Value read_fields(const Asset& asset, size_t index, Arena& arena) const;
    /// The class of the object, if it can be told without reading it.
    std::optional<ClassId> class_of(ObjectKey key) const;

    /// Where a reference that stands in `from` leads; nothing for a null one. It opens no file.
    /// Throws Error with Code::missing_asset when no input holds the asset.
    std::optional<ObjectKey> resolve(const Asset& from, Value reference) const;
    std::optional<ObjectKey> resolve(const Asset& from, const Reference& reference) const;
    /// As `resolve`, but a missing asset is a warning about `subject`.
    std::optional<ObjectKey> follow(const Asset& from, Value reference, Subject subject) const;
    std::optional<ObjectKey> follow(const Asset& from, const Reference& reference, Subject subject) const;
    /// The GUID that a reference names, whether or not the asset is there: for telling shaders and scripts.
    Guid guid_of(const Asset& from, Value reference) const;

    /// Bytes kept outside an object: a `m_StreamData` {path, offset, size} or `m_Resource` {m_Source, m_Offset,
    /// m_Size}. Empty when the field names none. Throws Error with Code::missing_asset when the stream is absent.
    Bytes read_stream(const Asset& from, Value location) const;

    // Numbers that change when what a trace has noted does: the assets of that `source`, the result of that search,
    // and what any output may depend on untraced.
    uint64_t stamp_of_asset(std::string_view source) const;
    uint64_t stamp_of_search(std::string_view name) const;
    uint64_t stamp_of_untraced() const;

    /// The containers that the user named, by file name, for the manifest.
    struct Input {
        std::string name;
        Source package; ///< null unless it is a .unitypackage
    };
    std::span<const Input> inputs() const;

private:
    struct State;
    Report& report_;
    TaskPool& pool_;
    FieldWatcher* field_watcher_;
    std::unique_ptr<State> state_;
};

} // namespace unprefab
