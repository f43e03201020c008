#pragma once

#include "assets/animation/curve.hpp"
#include "formats/value.hpp"

namespace unprefab {

/// A script's field of the type AnimationCurve.
inline Curve curve_of_script(Value field) {
    Curve curve;
    for (const Value key : field["m_Curve"]) {
        curve.times.push_back(key["time"].real());
        curve.values.push_back(key["value"].real());
        curve.tangents.push_back({key["inSlope"].real(), key["outSlope"].real()});
    }
    curve.repair();
    return curve;
}

} // namespace unprefab
