#pragma once

#include "base/bytes.hpp"
#include "base/json_writer.hpp"

#include <functional>
#include <map>
#include <optional>
#include <set>

namespace unprefab {

/// The number types of accessors.
enum class ComponentType { u8 = 5121, u16 = 5123, u32 = 5125, f32 = 5126 };
enum class ViewTarget { none = 0, vertices = 34962, indices = 34963 };

/// The bytes of a vector that outlives the document.
template <class T>
Bytes borrowed(const std::vector<T>& values) {
    return {{reinterpret_cast<const uint8_t*>(values.data()), values.size() * sizeof(T)}, nullptr};
}

/// The bytes of a vector, which they keep alive.
template <class T>
Bytes owned(std::vector<T> values) {
    const auto owner = std::make_shared<const std::vector<T>>(std::move(values));
    return {borrowed(*owner), owner};
}

/// A glTF file being written: its top-level arrays as text, and its binary data as a list of pieces, not copied.
class GltfDocument {
public:
    /// Writes a buffer that other files may use too, and returns its path below the output folder.
    using WriteSharedBuffer = std::function<std::string(std::string_view name, const Bytes& content)>;

    /// `path` is the file's, below the output folder. Without `write_shared`, all binary data is the file's own.
    explicit GltfDocument(std::string path, WriteSharedBuffer write_shared = {})
        : path_(std::move(path)), write_shared_(std::move(write_shared)) {}

    /// The object just begun in one of the top-level arrays. The caller ends it.
    struct Item {
        JsonWriter& json;
        uint32_t index;
    };
    /// `array` is a literal, such as "nodes". Finish one item before beginning another in the same array.
    Item begin(std::string_view array);

    uint32_t add_view(Bytes data, ViewTarget target = ViewTarget::none);
    /// `type` is "SCALAR", "VEC3" and so on. The caller may add bounds before ending the object.
    Item begin_accessor(ComponentType component, std::string_view type, size_t count);
    uint32_t add_accessor(Bytes data, ComponentType component, std::string_view type, size_t count,
                          ViewTarget target = ViewTarget::none);

    bool shares_buffers() const { return write_shared_ != nullptr; }
    /// The views that `add_views` adds become one shared buffer.
    void add_shared_buffer(std::string_view name, const std::function<void()>& add_views);

    /// Lists the extension as used, and returns its name.
    std::string_view use(std::string_view extension);
    /// Members of the top-level `extensions`.
    JsonWriter& extensions() { return extensions_; }

    /// For a file below the output folder, as this one refers to it.
    std::string uri_of(std::string_view path) const;

    /// The JSON. `buffer_uri` is empty for a GLB.
    std::string json(std::string_view buffer_uri) const;
    /// The file's own binary data, each piece padded to four bytes.
    std::span<const Bytes> pieces() const { return filling_.pieces; }
    uint64_t binary_size() const { return filling_.size; }

private:
    struct Array {
        JsonWriter items;
        uint32_t count = 0;
    };

    struct View {
        uint64_t offset = 0;
        uint64_t size = 0;
        ViewTarget target = ViewTarget::none;
        /// An index into `shared_buffers_`; empty for the file's own buffer.
        std::optional<size_t> shared_buffer;
    };
    struct SharedBuffer {
        std::string path;
        uint64_t size = 0;
    };
    struct Pieces {
        std::vector<Bytes> pieces;
        uint64_t size = 0;
    };

    void write_buffers(JsonWriter& json, std::string_view buffer_uri) const;

    std::string path_;
    WriteSharedBuffer write_shared_;
    std::map<std::string_view, Array> arrays_;
    std::set<std::string_view> used_;
    JsonWriter extensions_;
    std::vector<View> views_;
    /// The file's own buffer, except within add_shared_buffer.
    Pieces filling_;
    std::vector<SharedBuffer> shared_buffers_;
    std::map<std::string, size_t> shared_buffer_at_path_;
};

/// Writes `extras: {unity: {...}}`, unless there are no members. `others` stand beside `unity`.
void write_extras(JsonWriter& json, std::string_view members, std::string_view others = {});

} // namespace unprefab
