#include "scene/permanent_id.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace unprefab {

PermanentId derived_id(std::string_view file, std::span<const int64_t> chain) {
    std::string identity(file);
    for (const int64_t id : chain) identity.append("/").append(std::to_string(id));
    PermanentId id = hash128(as_bytes(identity));
    id.back() &= 0xFE;
    return id;
}

std::optional<PermanentId> named_id(std::string_view name) {
    PermanentId id{};
    if (name.empty() || name.size() >= id.size()) return std::nullopt;
    std::ranges::copy(as_bytes(name), id.begin());
    id.back() = 1;
    return id;
}

std::optional<PermanentId> parse_id(std::string_view text) {
    PermanentId id{};
    std::string digits(text);
    std::erase(digits, '-');
    return parse_hex(digits, id) ? std::optional(id) : std::nullopt;
}

std::string text_of(const PermanentId& id) {
    std::string text = hex_of(id);
    for (const size_t dash : {20, 16, 12, 8}) text.insert(dash, 1, '-');
    return text;
}

} // namespace unprefab
