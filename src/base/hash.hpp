#pragma once

#include "base/bytes.hpp"

#include <array>

namespace unprefab {

// XXH3, whose results never change, so they may go into names and ids.
uint64_t hash64(ByteSpan bytes);
std::array<uint8_t, 16> hash128(ByteSpan bytes);

/// A hash of several things in their order, to tell whether any has changed.
struct Stamp {
    uint64_t value = 1;

    Stamp& add(std::string_view text);
    Stamp& add(uint64_t number);
};

} // namespace unprefab
