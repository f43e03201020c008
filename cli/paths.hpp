#pragma once

#include <filesystem>
#include <string>

// On Windows, a path that is made from a plain string is not read as UTF-8.
namespace unprefab::cli {

inline std::filesystem::path path_from(const std::string& utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

inline std::string utf8_from(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

} // namespace unprefab::cli
