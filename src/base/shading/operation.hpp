#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace unprefab::shading {

/// What a node of a material graph computes. A truth is 0 or 1.
enum class Op : uint8_t {
    constant,
    parameter,
    input,
    /// What could not be understood, with a note that says why.
    unknown,
    /// Its argument, standing in for something that a note describes.
    flawed,
    swizzle,
    compose,
    /// A texture parameter at the UVs of its first argument, and at the mip level of the second if it has one.
    sample,
    /// What has been drawn behind the surface, at a place on the screen: its colour, and its distance along the view.
    scene_color,
    scene_depth,
    transform,
    dot,
    cross,
    length,
    normalize,
    /// The unit vector that a normal map's red and green stand for.
    unpack_normal,

    // The rest work on each channel by itself. These have one argument,
    negate,
    absolute,
    floor,
    ceiling,
    fraction,
    round,
    truncate,
    sign,
    square_root,
    exponential,
    logarithm,
    sine,
    cosine,
    tangent,
    arcsine,
    arccosine,
    arctangent,
    saturate,
    derivative_x,
    derivative_y,
    srgb_to_linear,
    negation,
    // these two,
    add,
    subtract,
    multiply,
    divide,
    /// It has the sign of the dividend.
    remainder,
    minimum,
    maximum,
    power,
    arctangent2,
    step,
    less,
    equal,
    both,
    either,
    // and these three.
    mix,
    clamp,
    smoothstep,
    select,
};

constexpr bool is_per_channel(Op op) {
    return op >= Op::negate;
}

/// Such a node has one channel.
constexpr bool is_logical(Op op) {
    return op == Op::negation || (op >= Op::less && op <= Op::either);
}

/// Unlike std::trunc, this needs no instruction that older processors lack, so loops over it are vectorised.
inline float whole_part(float x) {
    constexpr float first_without_fraction = 1 << 23;
    const float small = std::abs(x) < first_without_fraction ? x : 0;
    return static_cast<float>(static_cast<int32_t>(small)) + (x - small);
}

inline float floor_of(float x) {
    const float whole = whole_part(x);
    return whole - (x < whole ? 1.0F : 0.0F);
}

inline float saturated(float x) {
    const float positive = x > 0 ? x : 0;
    return positive < 1 ? positive : 1;
}

/// One channel of an operation on each channel. Division by zero gives zero, and a power ignores its base's sign.
[[gnu::always_inline]] inline float apply(Op op, float a, float b = 0, float c = 0) {
    constexpr float tiny = 1e-30F;
    switch (op) {
    case Op::negate: return -a;
    case Op::absolute: return std::abs(a);
    case Op::floor: return floor_of(a);
    case Op::ceiling: return -floor_of(-a);
    case Op::fraction: return a - floor_of(a);
    case Op::round: return std::nearbyint(a);
    case Op::truncate: return whole_part(a);
    case Op::sign: return (a > 0 ? 1.0F : 0.0F) - (a < 0 ? 1.0F : 0.0F);
    case Op::square_root: return std::sqrt(a > 0 ? a : 0);
    case Op::exponential: return std::exp(a);
    case Op::logarithm: return std::log(a > tiny ? a : tiny);
    case Op::sine: return std::sin(a);
    case Op::cosine: return std::cos(a);
    case Op::tangent: return std::tan(a);
    case Op::arcsine: return std::asin(std::clamp(a, -1.0F, 1.0F));
    case Op::arccosine: return std::acos(std::clamp(a, -1.0F, 1.0F));
    case Op::arctangent: return std::atan(a);
    case Op::saturate: return saturated(a);
    case Op::derivative_x:
    case Op::derivative_y: return 0;
    case Op::srgb_to_linear: return a <= 0.04045F ? a / 12.92F : std::pow((a + 0.055F) / 1.055F, 2.4F);
    case Op::negation: return a == 0 ? 1 : 0;
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return (b == 0 ? 0 : a) / (b == 0 ? 1 : b);
    case Op::remainder: return b == 0 ? 0 : a - b * whole_part(a / b);
    case Op::minimum: return b < a ? b : a;
    case Op::maximum: return a < b ? b : a;
    case Op::power: return b == 0.5F ? std::sqrt(std::abs(a)) : std::pow(std::abs(a), b);
    case Op::arctangent2: return std::atan2(a, b);
    case Op::step: return b < a ? 0 : 1;
    case Op::less: return a < b ? 1 : 0;
    case Op::equal: return a == b ? 1 : 0;
    case Op::both: return a != 0 && b != 0 ? 1 : 0;
    case Op::either: return a != 0 || b != 0 ? 1 : 0;
    case Op::mix: return a + (b - a) * c;
    case Op::clamp: return std::min(std::max(a, b), c);
    case Op::smoothstep: {
        const float share = saturated((c - a) / (a == b ? tiny : b - a));
        return share * share * (3 - 2 * share);
    }
    case Op::select: return a != 0 ? b : c;
    default: return a;
    }
}

} // namespace unprefab::shading
