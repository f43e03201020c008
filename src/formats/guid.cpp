#include "formats/guid.hpp"

#include "base/text.hpp"

namespace unprefab {

std::optional<Guid> Guid::parse(std::string_view text) {
    Guid guid;
    return parse_hex(text, guid.bytes) ? std::optional(guid) : std::nullopt;
}

Guid Guid::of_binary(std::span<const uint8_t, 16> stored) {
    Guid guid;
    for (size_t i = 0; i < stored.size(); ++i) guid.bytes[i] = static_cast<uint8_t>(stored[i] << 4 | stored[i] >> 4);
    return guid;
}

std::string Guid::text() const {
    return hex_of(bytes);
}

} // namespace unprefab
