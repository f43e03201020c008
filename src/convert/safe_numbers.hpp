#pragma once

#include "base/math.hpp"
#include "formats/value.hpp"

#include <algorithm>
#include <cmath>

namespace unprefab {

/// A field as a number within bounds, whatever the file holds.
inline float bounded(Value field, float fallback, float lowest, float highest) {
    const float number = field.real(fallback);
    return std::clamp(std::isnan(number) ? fallback : number, lowest, highest);
}

inline float finite_or_zero(float number) {
    return std::isfinite(number) ? number : 0;
}

inline Vec3 finite_or_zero(Vec3 vector) {
    return is_finite(vector) ? vector : Vec3(0);
}

} // namespace unprefab
