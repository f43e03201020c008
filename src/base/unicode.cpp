#include "base/unicode.hpp"

#include "base/bytes.hpp"
#include "base/text.hpp"

#include <cstdlib>
#include <memory>
#include <new>
#include <utf8cpp/utf8.h>
#include <utf8proc.h>

namespace unprefab {

bool is_ascii(std::string_view text) {
    // A loop without an early exit is vectorised.
    uint8_t bits = 0;
    for (const uint8_t byte : as_bytes(text)) bits |= byte;
    return bits < 0x80;
}

bool is_utf8(std::string_view text) {
    return is_ascii(text) || utf8::is_valid(text.begin(), text.end());
}

bool starts_like_utf16(std::string_view text) {
    return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
}

std::string match_key(std::string_view name) {
    if (is_ascii(name)) return lower_case(name);
    utf8proc_uint8_t* mapped = nullptr;
    const utf8proc_ssize_t size = utf8proc_map(
        as_bytes(name).data(), std::ssize(name), &mapped,
        static_cast<utf8proc_option_t>(int{UTF8PROC_COMPOSE} | int{UTF8PROC_CASEFOLD})); // NOLINT(*EnumCastOutOfRange)
    const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
    if (size == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
    return size < 0 ? lower_case(name) : std::string(as_text({mapped, static_cast<size_t>(size)}));
}

bool names_match(std::string_view a, std::string_view b) {
    return equal_ignoring_case(a, b) || ((!is_ascii(a) || !is_ascii(b)) && match_key(a) == match_key(b));
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        utf8proc_int32_t code = 0;
        const utf8proc_ssize_t size = utf8proc_iterate(as_bytes(text).data(), std::ssize(text), &code);
        const std::string_view letter = text.substr(0, size > 0 ? size : 1);
        result += size > 0 && utf8proc_category(code) != UTF8PROC_CATEGORY_CC ? letter : "?";
        text.remove_prefix(letter.size());
    }
    return result;
}

} // namespace unprefab
