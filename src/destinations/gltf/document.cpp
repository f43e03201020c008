#include "destinations/gltf/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace unprefab {

GltfDocument::Item GltfDocument::begin(std::string_view array) {
    Array& found = arrays_[array];
    return {found.items.begin_object(), found.count++};
}

uint32_t GltfDocument::add_view(Bytes data, ViewTarget target) {
    static constexpr uint8_t zeros[3] = {};
    views_.push_back({filling_.size, data.size(), target});
    const size_t padding = -data.size() % 4;
    filling_.size += data.size() + padding;
    filling_.pieces.push_back(std::move(data));
    if (padding) filling_.pieces.emplace_back(ByteSpan(zeros, padding), nullptr);
    return views_.size() - 1;
}

void GltfDocument::add_shared_buffer(std::string_view name, const std::function<void()>& add_views) {
    const size_t first_view = views_.size();
    Pieces own = std::exchange(filling_, {});
    add_views();
    const Pieces shared = std::exchange(filling_, std::move(own));
    std::string content;
    content.reserve(shared.size);
    for (const Bytes& piece : shared.pieces) content += piece.text();
    const auto [entry, is_new] =
        shared_buffer_at_path_.try_emplace(write_shared_(name, Bytes(std::move(content))), shared_buffers_.size());
    if (is_new) shared_buffers_.push_back({entry->first, shared.size});
    for (View& view : std::span(views_).subspan(first_view)) view.shared_buffer = entry->second;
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

void GltfDocument::write_buffers(JsonWriter& json, std::string_view buffer_uri) const {
    const size_t own_buffers = binary_size() > 0 ? 1 : 0;
    json.key("bufferViews").begin_array();
    for (const View& view : views_) {
        json.begin_object().member("buffer", view.shared_buffer ? own_buffers + *view.shared_buffer : 0);
        json.member("byteOffset", view.offset).member("byteLength", view.size);
        if (view.target != ViewTarget::none) json.member("target", static_cast<int>(view.target));
        json.end_object();
    }
    json.end_array().key("buffers").begin_array();
    if (own_buffers > 0) {
        json.begin_object().member("byteLength", binary_size());
        if (!buffer_uri.empty()) json.member("uri", buffer_uri);
        json.end_object();
    }
    for (const SharedBuffer& buffer : shared_buffers_)
        json.begin_object().member("byteLength", buffer.size).member("uri", uri_of(buffer.path)).end_object();
    json.end_array();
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
    if (!views_.empty()) write_buffers(json, buffer_uri);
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
