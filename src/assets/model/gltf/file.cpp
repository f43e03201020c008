#include "assets/model/gltf/file.hpp"

#include "base/byte_reader.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "formats/catalog/json_tables.hpp"
#include "formats/json_reader.hpp"

#include <algorithm>

namespace unprefab::gltf_import {
namespace {

struct ComponentType {
    int64_t number;
    Scalar scalar;
    /// The value that stands for 1 in a normalized accessor.
    double one;
};
constexpr ComponentType component_types[] = {{5120, Scalar::i8, INT8_MAX},    {5121, Scalar::u8, UINT8_MAX},
                                             {5122, Scalar::i16, INT16_MAX},  {5123, Scalar::u16, UINT16_MAX},
                                             {5125, Scalar::u32, UINT32_MAX}, {5126, Scalar::f32, 1}};

const ComponentType& component_type_of(Value holder) {
    const int64_t number = holder["componentType"].integer();
    const ComponentType* type = std::ranges::find(component_types, number, &ComponentType::number);
    if (type == std::end(component_types)) fail(Code::damaged, "an accessor has the unknown componentType {}", number);
    return *type;
}

size_t components_of(Value accessor) {
    constexpr std::pair<std::string_view, size_t> types[] = {
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    for (const auto& [name, count] : types)
        if (accessor["type"].text() == name) return count;
    fail(Code::damaged, "an accessor has a type that does not fit its use");
}

/// Elements in a buffer view, checked once to lie within it.
class Elements {
public:
    Elements(const Bytes& view, Value holder, Scalar scalar, size_t components, uint64_t count, uint64_t stride = 0)
        : scalar_(scalar), size_(components * size_of(scalar)), stride_(stride != 0 ? stride : size_) {
        constexpr uint64_t widest_stride = 252;
        if (stride_ > widest_stride) fail(Code::damaged, "a buffer view has a byteStride of {}", stride_);
        bytes_ = view.slice(holder["byteOffset"].integer(), count == 0 ? 0 : (count - 1) * stride_ + size_);
    }

    /// A packed list of its components.
    Value operator[](size_t index) const {
        return Value::of_packed(scalar_, bytes_.span().subspan(index * stride_, size_));
    }

private:
    Scalar scalar_;
    size_t size_;
    uint64_t stride_;
    Bytes bytes_;
};

void require_readable(Value json) {
    constexpr std::string_view compressions[] = {"KHR_draco_mesh_compression", "EXT_meshopt_compression",
                                                 "KHR_meshopt_compression"};
    if (!json["asset"]["version"].text().starts_with("2."))
        fail(Code::unsupported, "only version 2 of glTF is read; export the model again");
    for (const Value extension : json["extensionsRequired"])
        if (std::ranges::count(compressions, extension.text()) != 0)
            fail(Code::unsupported, "its meshes need {}, which is not read; export it without compression",
                 extension.text());
}

} // namespace

File::File(const ModelRequest& model_request) : request(model_request) {
    const Bytes contents = request.library.contents(request.asset);
    arena_.keep(contents.owner());
    size_ = contents.size();
    json_ =
        read_json(contents.text().starts_with("glTF") ? split_chunks(contents) : without_bom(contents.text()), arena_);
    require_readable(json_);
}

std::string_view File::split_chunks(const Bytes& glb) {
    constexpr size_t header = 12;
    constexpr size_t chunk_header = 8;
    const auto chunk_at = [&](uint64_t at) {
        const uint64_t size = glb.size() >= at + chunk_header ? unprefab::load<uint32_t>(glb.data() + at) : UINT32_MAX;
        if (at + chunk_header + size > glb.size())
            fail(Code::damaged, "the glTF file is cut short; copy or export it again");
        return glb.slice(at + chunk_header, size);
    };
    const Bytes json = chunk_at(header);
    if (const uint64_t next = header + chunk_header + json.size(); next + chunk_header <= glb.size())
        binary_chunk_ = chunk_at(next);
    // Some exporters pad it with zeros.
    return json.text().substr(0, json.text().find('\0'));
}

uint32_t File::index_in(std::string_view list, Value reference) const {
    const int64_t index = reference.integer(-1);
    if (index < 0 || std::cmp_greater_equal(index, json_[list].size()))
        fail(Code::damaged, "it refers to number {} of its {}, but has {}", index, list, json_[list].size());
    return static_cast<uint32_t>(index);
}

void File::spend(uint64_t values) {
    constexpr uint64_t for_any_file = 4 << 20;
    constexpr uint64_t per_byte = 64;
    spent_ += values;
    if (spent_ > for_any_file + per_byte * size_)
        fail(Code::limit_exceeded, "the model needs more memory than its size can justify; export it again");
}

Bytes File::load(std::string_view uri) const {
    if (!uri.starts_with("data:")) {
        const std::string path = path_of_uri(uri);
        const Asset* file = request.library.find_beside(request.asset, path);
        if (!file) fail(Code::missing_asset, "no input holds the file \"{}\" that the model names", path);
        return request.library.contents(*file);
    }
    try {
        const std::string quoted = fmt::format("\"{}\"", uri.substr(uri.find(',') + 1));
        const catalogs::Base64Table digits({}, quoted);
        return Bytes(digits.read(0, digits.size()));
    } catch (const Error&) {
        fail(Code::damaged, "a data URI is not base64");
    }
}

Bytes File::view(Value reference) {
    const Value view = item("bufferViews", reference);
    const uint32_t index = index_in("buffers", view["buffer"]);
    if (!buffers_.contains(index)) {
        const Value uri = json_["buffers"].at(index)["uri"];
        buffers_.emplace(index, uri ? load(uri.text()) : binary_chunk_);
        if (uri) size_ += buffers_[index].size();
    }
    return buffers_[index].slice(view["byteOffset"].integer(), view["byteLength"].integer());
}

std::vector<double> File::numbers(Value reference, size_t width, double filler) {
    const Value accessor = item("accessors", reference);
    const ComponentType& type = component_type_of(accessor);
    const size_t components = components_of(accessor);
    const auto count_of = [](Value holder) { return std::clamp<int64_t>(holder["count"].integer(), 0, UINT32_MAX); };
    const uint64_t count = count_of(accessor);
    std::optional<Elements> dense;
    if (const Value stored = accessor["bufferView"])
        dense.emplace(view(stored), accessor, type.scalar, components, count,
                      item("bufferViews", stored)["byteStride"].integer());
    spend(count * width);

    std::vector<double> result(count * width);
    const bool is_normalized = accessor["normalized"].flag();
    const auto set = [&](size_t index, Value element) {
        for (size_t i = 0; i < width; ++i) {
            const double number = element.at(i).number();
            result[index * width + i] = i >= components ? filler
                                        : is_normalized ? std::max(number / type.one, -1.0)
                                                        : number;
        }
    };
    for (size_t index = 0; index < count; ++index) set(index, dense ? (*dense)[index] : Value());
    if (const Value sparse = accessor["sparse"]) {
        const Value places = sparse["indices"];
        const uint64_t changes = std::min<uint64_t>(count_of(sparse), count);
        const Elements indices(view(places["bufferView"]), places, component_type_of(places).scalar, 1, changes);
        const Elements values(view(sparse["values"]["bufferView"]), sparse["values"], type.scalar, components, changes);
        for (size_t i = 0; i < changes; ++i) {
            const auto index = static_cast<uint64_t>(indices[i].at(0).integer());
            if (index >= count) fail(Code::damaged, "a sparse accessor changes element {} of {}", index, count);
            set(index, values[i]);
        }
    }
    return result;
}

std::string path_of_uri(std::string_view uri) {
    if (uri.starts_with("data:")) return {};
    std::string path;
    for (size_t at = 0; at < uri.size(); ++at) {
        uint8_t byte = 0;
        const bool is_escape = uri[at] == '%' && parse_hex(uri.substr(at + 1, 2), {&byte, 1});
        path += is_escape ? static_cast<char>(byte) : uri[at];
        if (is_escape) at += 2;
    }
    return is_utf8(path) ? path : std::string(uri);
}

} // namespace unprefab::gltf_import
