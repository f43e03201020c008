#pragma once

#include "formats/arena.hpp"
#include "formats/class_id.hpp"
#include "formats/guid.hpp"

namespace unprefab {

struct Volume;

/// Unity's own two files, which every project and game can refer to.
enum class BuiltIn { no, default_resources, extra };

/// One file in the namespace of all inputs.
struct Asset {
    /// The asset's path in the project; for a SerializedFile of built content, that file's name.
    std::string source;
    /// From its .meta. A source file without one has a GUID made from its path; built content has none.
    Guid guid;
    /// Null for a built-in file that no input holds.
    Source data;
    /// Null when there is no .meta.
    Source meta;
    /// The `metaData` of an old package; see StoredFile.
    Source meta_data;
    const Volume* volume = nullptr;
    /// Where it lies in that volume.
    std::string_view stored_path;
    BuiltIn built_in = BuiltIn::no;
    /// A SerializedFile of a bundle or a player.
    bool is_built = false;
    /// The user asked for it, or for a folder around it. Other assets only supply what these refer to.
    bool is_requested = false;
    /// The asset's index in Library::assets(), which is the same in every run on these inputs.
    uint32_t index = 0;
};

/// An object in an asset. An image, shader, script or sound file of a project is one too, though it has no fields.
struct ObjectKey {
    const Asset* asset = nullptr;
    int64_t id = 0;

    friend bool operator==(const ObjectKey&, const ObjectKey&) = default;
    friend std::strong_ordering operator<=>(const ObjectKey& a, const ObjectKey& b) {
        return a.asset != b.asset ? a.asset->index <=> b.asset->index : a.id <=> b.id;
    }
};

/// An object with its fields, which stay valid while it or a copy of it lives.
struct Object {
    ObjectKey key;
    ClassId class_id{};
    Value fields;
    std::shared_ptr<const Arena> arena;

    std::string_view name() const { return fields["m_Name"].text(); }
    /// Bytes from its fields, with a share in whatever holds them.
    Bytes shared(const Bytes& bytes) const { return bytes.owner() ? bytes : Bytes(bytes.span(), arena); }
    /// Throws Error unless it is of that class, which the message calls `what`: "a Mesh".
    void require_class(ClassId wanted, std::string_view what) const;
};

/// What a reference field holds: `{fileID, guid}` in text, `{m_FileID, m_PathID}` in a binary file.
struct Reference {
    int64_t id = 0;
    Guid guid;
    /// An index, from 1, in the file's externals.
    int64_t external = 0;

    static Reference of(Value field);
    bool is_null() const { return id == 0; }
    bool is_local() const { return !guid && external == 0; }
};

} // namespace unprefab
