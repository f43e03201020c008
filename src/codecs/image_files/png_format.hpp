#pragma once

#include <cstdint>
#include <string_view>

/// What reading and writing PNG have in common.
namespace unprefab::png {

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";

/// The bits of a colour type, but for the palette's.
enum ColourFlag : uint8_t { colour_flag = 2, alpha_flag = 4 };

constexpr size_t channel_count(uint8_t colour_type) {
    return (colour_type & colour_flag ? 3 : 1) + (colour_type & alpha_flag ? 1 : 0);
}

enum class Filter : uint8_t { none, sub, up, average, paeth };

} // namespace unprefab::png
