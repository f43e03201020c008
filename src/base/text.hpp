#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace unprefab {

/// Case is folded for ASCII letters only, as in Unity's own path look-ups.
std::string lower_case(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

std::string_view trim(std::string_view text);
std::string_view without_bom(std::string_view text);
/// Without the double quotes around it, if it has them.
std::string_view without_quotes(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// The whole text as a decimal number.
std::optional<int64_t> parse_integer(std::string_view text);
std::optional<double> parse_real(std::string_view text);

/// Two lower-case digits for each byte.
std::string hex_of(std::span<const uint8_t> bytes);
void append_hex(std::string& text, std::span<const uint8_t> bytes);
/// False unless the text is two hex digits for each byte.
bool parse_hex(std::string_view text, std::span<uint8_t> bytes);

// Parts of a path with forward slashes. For "Assets/a.b.FBX": "Assets", "a.b.FBX", "a.b" and ".fbx".
std::string_view folder_of(std::string_view path);
std::string_view file_name_of(std::string_view path);
std::string_view stem_of(std::string_view path);
std::string extension_of(std::string_view path);

} // namespace unprefab
