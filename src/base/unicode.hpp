#pragma once

#include <string>
#include <string_view>

namespace unprefab {

bool is_ascii(std::string_view text);
bool is_utf8(std::string_view text);
/// By the byte order mark, which Windows' editors write when a file is saved as "Unicode".
bool starts_like_utf16(std::string_view text);

/// The form in which names are compared: without letter case, and with accents composed. macOS decomposes them.
std::string match_key(std::string_view name);
bool names_match(std::string_view a, std::string_view b);

/// The text with a question mark for each control character and stray byte, so that it cannot steer a terminal.
std::string printable(std::string_view text);

} // namespace unprefab
