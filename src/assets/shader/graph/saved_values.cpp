#include "assets/shader/graph/saved_values.hpp"

#include "formats/json_reader.hpp"
#include "formats/value_math.hpp"

namespace unprefab::saved_graph {

std::string_view reference_name(Value variable) {
    const std::string_view chosen = variable["m_OverrideReferenceName"].text();
    return chosen.empty() ? variable["m_DefaultReferenceName"].text() : chosen;
}

Guid guid_in(Value serialized) {
    Arena arena;
    if (serialized.text().empty()) return {};
    return Guid::parse(read_json(serialized.text(), arena).at(0)["guid"].text()).value_or(Guid{});
}

Guid texture_guid(Value texture) {
    const Guid guid = guid_in(texture["m_SerializedTexture"]);
    return guid ? guid : Guid::parse(texture["m_Guid"].text()).value_or(Guid{});
}

Vec4 vector_of(Value value) {
    if (value.kind() != Value::Kind::map) return Vec4(value.real());
    if (value["e00"]) return {value["e00"].real(), value["e01"].real(), value["e02"].real(), value["e03"].real()};
    return value["r"] ? color_of(value)
                      : Vec4(value["x"].real(), value["y"].real(), value["z"].real(), value["w"].real());
}

} // namespace unprefab::saved_graph
