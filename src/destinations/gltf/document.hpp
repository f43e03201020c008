#pragma once

#include "base/bytes.hpp"
#include "base/json_writer.hpp"

#include <map>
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
    /// `path` is the file's, below the output folder.
    explicit GltfDocument(std::string path) : path_(std::move(path)) {}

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

    /// Lists the extension as used, and returns its name.
    std::string_view use(std::string_view extension);
    /// Members of the top-level `extensions`.
    JsonWriter& extensions() { return extensions_; }

    /// For a file below the output folder, as this one refers to it.
    std::string uri_of(std::string_view path) const;

    /// The JSON. `buffer_uri` is empty for a GLB.
    std::string json(std::string_view buffer_uri) const;
    /// The binary data, each piece padded to four bytes.
    std::span<const Bytes> pieces() const { return pieces_; }
    uint64_t binary_size() const { return binary_size_; }

private:
    struct Array {
        JsonWriter items;
        uint32_t count = 0;
    };

    std::string path_;
    std::map<std::string_view, Array> arrays_;
    std::set<std::string_view> used_;
    JsonWriter extensions_;
    std::vector<Bytes> pieces_;
    uint64_t binary_size_ = 0;
};

/// Writes `extras: {unity: {...}}`, unless there are no members. `others` stand beside `unity`.
void write_extras(JsonWriter& json, std::string_view members, std::string_view others = {});

} // namespace unprefab
