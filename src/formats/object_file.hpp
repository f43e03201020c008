#pragma once

#include "base/unity_version.hpp"
#include "formats/arena.hpp"
#include "formats/class_id.hpp"
#include "formats/guid.hpp"

#include <bit>

namespace unprefab {

struct ObjectInfo {
    int64_t id = 0; ///< the fileID, or path id
    ClassId class_id{};
    /// The object only stands for an object inside a prefab instance.
    bool stripped = false;
    uint64_t size = 0; ///< in the file, in bytes
};

/// Another file, as a binary file names it: by GUID in a project, by path in a build.
struct External {
    Guid guid;
    std::string path;
};

/// Unity objects by id, parsed when asked for, from any thread: a YAML file, a SerializedFile or an imported model.
class ObjectFile {
public:
    virtual ~ObjectFile() = default;

    /// In the file's order.
    virtual std::span<const ObjectInfo> objects() const = 0;

    /// The fields of objects()[index]. They stay valid while both `arena` and this file do. Throws Error.
    virtual Value read(size_t index, Arena& arena) const = 0;

    /// The object's m_Name, or empty. It reads as little as it can. Throws Error.
    virtual std::string name(size_t index) const;

    /// What a binary reference's m_FileID counts, from 1.
    virtual std::span<const External> externals() const { return {}; }

    /// The Unity that wrote it, as the file spells it. Text files do not say.
    virtual std::string_view version_text() const { return {}; }
    virtual UnityVersion version() const { return UnityVersion::parse(version_text()); }

    /// The byte order inside the file's byte arrays, such as vertices. A Value's numbers are already converted.
    virtual std::endian byte_order() const { return std::endian::little; }
    /// Unity's BuildTarget number, or `editor_platform` for a source asset.
    virtual int target_platform() const { return editor_platform; }
    static constexpr int editor_platform = -2;

    /// The index of the object with that id.
    std::optional<size_t> find(int64_t id) const;

protected:
    /// To be called once objects() is complete.
    void index_objects();

private:
    std::vector<uint32_t> by_id_;
};

} // namespace unprefab
