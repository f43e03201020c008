#include "api/written_files.hpp"

#include "base/byte_reader.hpp"
#include "formats/json_reader.hpp"

namespace unprefab {

bool is_converted_root(Value row) {
    const std::string_view kind = row["kind"].text();
    return kind == "scene" || kind == "prefab" || kind == "model";
}

Value read_json_of(const ByteSource& file, Arena& arena) {
    constexpr std::string_view glb_magic = "glTF";
    constexpr size_t length_offset = 12;
    constexpr size_t json_offset = 20;
    if (file.read_head(glb_magic.size()).text() != glb_magic) return read_json(file.read_all().text(), arena);
    const auto length = load<uint32_t>(file.read(length_offset, sizeof(uint32_t)).data());
    return read_json(file.read(json_offset, length).text(), arena);
}

} // namespace unprefab
