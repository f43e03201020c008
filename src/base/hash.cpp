#include "base/hash.hpp"

#include <xxhash.h>

namespace unprefab {

uint64_t hash64(ByteSpan bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

std::array<uint8_t, 16> hash128(ByteSpan bytes) {
    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes.data(), bytes.size()));
    return std::to_array(canonical.digest);
}

Stamp& Stamp::add(std::string_view text) {
    value = XXH3_64bits_withSeed(text.data(), text.size(), value);
    return *this;
}

Stamp& Stamp::add(uint64_t number) {
    value = XXH3_64bits_withSeed(&number, sizeof number, value);
    return *this;
}

} // namespace unprefab
