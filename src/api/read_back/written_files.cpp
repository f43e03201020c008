#include "api/read_back/written_files.hpp"

#include "base/byte_reader.hpp"
#include "formats/json_reader.hpp"

namespace unprefab {

bool is_root_kind(std::string_view kind) {
    return kind == "scene" || kind == "prefab" || kind == "model";
}

bool is_converted_root(Value row) {
    return is_root_kind(row["kind"].text());
}

std::string gltf_buffer_of(std::string_view file) {
    constexpr std::string_view ending = ".gltf";
    return file.ends_with(ending) ? std::string(file.substr(0, file.size() - ending.size())) + ".bin" : "";
}

Bytes json_text_of(const ByteSource& file) {
    constexpr std::string_view glb_magic = "glTF";
    constexpr size_t length_offset = 12;
    constexpr size_t json_offset = 20;
    if (file.read_head(glb_magic.size()).text() != glb_magic) return file.read_all();
    const auto length = load<uint32_t>(file.read(length_offset, sizeof(uint32_t)).data());
    return file.read(json_offset, length);
}

Value read_json_of(const ByteSource& file, Arena& arena) {
    return read_json(json_text_of(file).text(), arena);
}

} // namespace unprefab
