#include "convert/material/known_assets.hpp"

#include "formats/json_reader.hpp"

#include <fmt/core.h>

namespace unprefab {
namespace embedded {
std::string_view shader_guids_tsv();
std::string_view default_materials_json();
} // namespace embedded

namespace {

/// In old files the shaders and materials of unity_builtin_extra lie among the default resources, under the same
/// fileIDs. Nothing for any other GUID.
std::optional<Guid> later_built_in_guid(const Guid& guid) {
    if (guid.text() != "0000000000000000e000000000000000") return std::nullopt;
    return Guid::parse("0000000000000000f000000000000000");
}

} // namespace

std::string_view known_shader_name(const Guid& guid, int64_t id) {
    const std::string_view table = embedded::shader_guids_tsv();
    const bool is_built_in = guid.text().starts_with("0000000000000000");
    const std::string start = fmt::format("\n{}\t{}\t", guid.text(), is_built_in ? std::to_string(id) : "");
    const size_t row = table.find(start);
    if (row == std::string_view::npos) {
        const std::optional<Guid> later = later_built_in_guid(guid);
        return later ? known_shader_name(*later, id) : std::string_view();
    }
    const std::string_view rest = table.substr(row + start.size());
    return rest.substr(0, rest.find_first_of("\r\n"));
}

Value default_material_fields(const Guid& guid, int64_t id) {
    struct Table {
        Arena arena;
        Value rows = read_json(embedded::default_materials_json(), arena);
    };
    static const Table table;
    const std::string text = guid.text();
    for (const Value row : table.rows)
        if (row["guid"].text() == text && row["fileID"].integer(id) == id) return row;
    const std::optional<Guid> later = later_built_in_guid(guid);
    return later ? default_material_fields(*later, id) : Value();
}

} // namespace unprefab
