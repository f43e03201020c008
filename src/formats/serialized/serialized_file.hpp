#pragma once

#include "formats/object_file.hpp"
#include "formats/serialized/layout.hpp"
#include "formats/serialized/layouts.hpp"

namespace unprefab {

class Report;

/// From the first 64 bytes. Also true for a file that is cut short or of an unknown version, so that opening it says
/// so.
bool is_serialized_file(ByteSpan head, uint64_t file_size);

/// Unity's binary object file, of format 5 to 23, in either byte order.
class SerializedFile final : public ObjectFile {
public:
    /// Reads the header and the tables, and throws Error if it cannot. `assumed_version` counts when the file's own was
    /// stripped. `layouts` and `report` must outlive the file.
    SerializedFile(std::string name, Source source, Layouts& layouts, Report& report,
                   UnityVersion assumed_version = {});
    ~SerializedFile() override;

    std::span<const ObjectInfo> objects() const override;
    /// Where only the leading fields are known, as for a MonoBehaviour without a tree, the rest is `m_UnreadBytes`.
    Value read(size_t index, Arena& arena) const override;
    /// For a Shader, the name that materials know it by.
    std::string name(size_t index) const override;
    std::span<const External> externals() const override;
    std::string_view version_text() const override;
    /// Never unknown: the file's own, else the assumed one, else what its format and its types suggest.
    UnityVersion version() const override;
    std::endian byte_order() const override;
    int target_platform() const override;

    /// Reads an object with the caller's layout, which must outlive the Value. Throws Error unless it fits exactly.
    Value read_as(size_t index, const Layout& layout, Arena& arena, const ManagedLayouts& managed = {}) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace unprefab
