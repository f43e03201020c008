#include "storage/portable_path.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"

#include <fmt/core.h>
#include <utf8cpp/utf8.h>

#include <algorithm>

namespace unprefab {
namespace {

/// File systems allow 255; the rest is room for the suffixes that callers add.
constexpr size_t longest_name = 200;
constexpr size_t longest_extension = 16;
constexpr char stand_in = '_';

bool is_forbidden(char c) {
    return static_cast<uint8_t>(c) < ' ' || std::string_view("<>:\"/\\|?*").find(c) != std::string_view::npos;
}

/// Windows takes these for devices, with any extension.
bool is_reserved(std::string_view name) {
    constexpr std::string_view devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    constexpr std::string_view ports[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "¹", "²", "³"};
    const std::string stem = lower_case(trim(name.substr(0, name.find('.'))));
    if (stem.starts_with("com") || stem.starts_with("lpt")) return std::ranges::count(ports, stem.substr(3)) != 0;
    return std::ranges::count(devices, stem) != 0;
}

std::string shortened(std::string_view name) {
    std::string_view extension = name.substr(stem_of(name).size());
    if (extension.size() > longest_extension) extension = {};
    const std::string ending = fmt::format("-{:016x}{}", hash64(as_bytes(name)), extension);
    const std::string_view start = name.substr(0, longest_name - ending.size());
    return std::string(start.begin(), utf8::find_invalid(start.begin(), start.end())) + ending;
}

bool is_drive(std::string_view part) {
    return part.size() == 2 && part[1] == ':';
}

} // namespace

RelativePath relative_path(std::string_view path) {
    std::string slashed(path);
    std::ranges::replace(slashed, '\\', '/');
    RelativePath result{.led_outside = slashed.starts_with('/')};
    for (const std::string_view part : split(slashed, '/')) {
        if (part == ".." || (result.text.empty() && is_drive(part))) {
            result.led_outside = true;
        } else if (!part.empty() && part != ".") {
            if (!result.text.empty()) result.text += '/';
            result.text += part;
        }
    }
    return result;
}

std::string portable_name(std::string_view name) {
    if (name.empty()) return {stand_in};
    // The library wants a sequence that is cut off to be followed by something.
    const std::string padded = std::string(name) + ' ';
    std::string result;
    utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(result), stand_in);
    result.pop_back();
    std::ranges::replace_if(result, is_forbidden, stand_in);
    if (result.back() == '.' || result.back() == ' ') result.back() = stand_in;
    if (is_reserved(result)) result.insert(0, 1, stand_in);
    return result.size() > longest_name ? shortened(result) : result;
}

std::string portable_path(std::string_view path) {
    const RelativePath relative = relative_path(path);
    std::string result;
    for (const std::string_view part : split(relative.text, '/')) {
        if (!result.empty()) result += '/';
        result += portable_name(part);
    }
    return result;
}

} // namespace unprefab
