#include "destinations/gltf/document.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace unprefab {

GltfDocument::Item GltfDocument::begin(std::string_view array) {
    Array& found = arrays_[array];
    return {found.items.begin_object(), found.count++};
}

uint32_t GltfDocument::add_view(Bytes data, ViewTarget target) {
    static constexpr uint8_t zeros[3] = {};
    const auto [json, index] = begin("bufferViews");
    json.member("buffer", 0).member("byteOffset", binary_size_).member("byteLength", data.size());
    if (target != ViewTarget::none) json.member("target", static_cast<int>(target));
    json.end_object();
    const size_t padding = -data.size() % 4;
    binary_size_ += data.size() + padding;
    pieces_.push_back(std::move(data));
    if (padding) pieces_.emplace_back(ByteSpan(zeros, padding), nullptr);
    return index;
}

GltfDocument::Item GltfDocument::begin_accessor(ComponentType component, std::string_view type, size_t count) {
    const Item item = begin("accessors");
    item.json.member("componentType", static_cast<int>(component)).member("type", type).member("count", count);
    return item;
}

uint32_t GltfDocument::add_accessor(Bytes data, ComponentType component, std::string_view type, size_t count,
                                    ViewTarget target) {
    const auto [json, index] = begin_accessor(component, type, count);
    json.member("bufferView", add_view(std::move(data), target)).end_object();
    return index;
}

std::string_view GltfDocument::use(std::string_view extension) {
    used_.insert(extension);
    return extension;
}

std::string GltfDocument::uri_of(std::string_view path) const {
    const size_t same = std::ranges::mismatch(path, path_).in1 - path.begin();
    const size_t shared_folder = path.substr(0, same).rfind('/') + 1;
    std::string uri;
    for (auto up = std::ranges::count(path_.substr(shared_folder), '/'); up > 0; --up) uri += "../";
    for (const unsigned char c : path.substr(shared_folder)) {
        const bool is_unreserved = (c < 0x80 && std::isalnum(c)) ||
                                   std::string_view("-._~/").find(static_cast<char>(c)) != std::string_view::npos;
        uri += is_unreserved ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
    }
    return uri;
}

std::string GltfDocument::json(std::string_view buffer_uri) const {
    JsonWriter json;
    json.begin_object()
        .key("asset")
        .begin_object()
        .member("version", "2.0")
        .member("generator", "unprefab")
        .end_object();
    if (!used_.empty()) json.key("extensionsUsed").array(used_);
    if (!extensions_.empty()) json.key("extensions").begin_object().raw(extensions_.text()).end_object();
    json.member("scene", 0);
    for (const auto& [name, array] : arrays_) json.key(name).begin_array().raw(array.items.text()).end_array();
    if (binary_size_ > 0) {
        json.key("buffers").begin_array().begin_object().member("byteLength", binary_size_);
        if (!buffer_uri.empty()) json.member("uri", buffer_uri);
        json.end_object().end_array();
    }
    return json.end_object().take();
}

void write_extras(JsonWriter& json, std::string_view members, std::string_view others) {
    if (!members.empty())
        json.key("extras")
            .begin_object()
            .raw(others)
            .key("unity")
            .begin_object()
            .raw(members)
            .end_object()
            .end_object();
}

} // namespace unprefab
