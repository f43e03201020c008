#pragma once

#include "codecs/packed_bits.hpp"
#include "formats/value_math.hpp"

namespace unprefab {

/// For an enumeration that counts from 0 to `last` as Unity's does. An absent or unknown number gives the fallback.
template <class Enum>
Enum enum_of(Value saved, Enum last, Enum fallback) {
    const int64_t number = saved.integer(-1);
    return number >= 0 && number <= static_cast<int64_t>(last) ? static_cast<Enum>(number) : fallback;
}

/// The {t, q, s} of a built Avatar's poses.
inline Transform xform_of(Value pose) {
    return {vec3_of(pose["t"]), quat_of(pose["q"]), vec3_of(pose["s"], Vec3(1))};
}

/// A PackedBitVector. `data` is its m_Data, which the caller keeps alive.
inline PackedBits packed_bits_of(Value field, ByteSpan data) {
    return {.data = data,
            .count = static_cast<uint32_t>(field["m_NumItems"].integer()),
            .bit_size = static_cast<uint8_t>(field["m_BitSize"].integer()),
            .start = field["m_Start"].real(),
            .range = field["m_Range"].real()};
}

} // namespace unprefab
