#pragma once

#include "base/field_tree.hpp"
#include "destinations/godot/text/variant.hpp"

#include <functional>

namespace unprefab::godot {

/// A number of a particle system, which may be random between two ends and may change over a time from 0 to 1.
class VaryingNumber {
public:
    explicit VaryingNumber(FieldView field, float fallback = 0) : field_(field), fallback_(fallback) {}

    bool is_curve() const { return field_["curve"] || field_["max_curve"]; }
    /// The two ends at a time.
    Vec2 at(float time) const;
    float middle_at(float time) const { return (at(time).x + at(time).y) / 2; }
    /// The lowest and the highest value at any time.
    Vec2 range() const;
    float mean() const;

private:
    FieldView field_;
    float fallback_;
};

/// A colour in one of the forms of docs/levels.md, in sRGB. Of two colours or gradients, `share` blends to the second.
Vec4 color_at(FieldView field, float time, float share = 0.5F);

/// A Curve through few points of the function, from 0 to 1.
ResourcePtr curve_of(const std::function<float(float)>& function);
/// A Gradient in the same way, and a texture of it; null if it is all white.
ResourcePtr gradient_of(const std::function<Vec4(float)>& function);
ResourcePtr gradient_texture(const std::function<Vec4(float)>& function);

} // namespace unprefab::godot
