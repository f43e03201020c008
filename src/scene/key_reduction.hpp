#pragma once

#include "scene/animation.hpp"

#include <functional>
#include <span>

namespace unprefab {

/// Appends the values at a time.
using Evaluate = std::function<void(float time, std::vector<float>& values)>;

/// A key at each of `times`, and halfway or a quarter of the way between them where the curve strays from a straight
/// line by ten times the tolerance. `scale` is the size in the world of one of a position's units.
Keys sample_bends(std::span<const float> times, const Evaluate& evaluate, Track::Property property, float scale = 1);

/// The keys of `dense` that straight lines need to stay within the tolerance of all; the first and the last are among
/// them. Rotations come out normalised and on the short way round, and a constant track as steps. `dense` has at
/// least one key. Throws Error if a value is not finite.
Keys reduce_keys(Keys dense, Track::Property property, float scale = 1);

} // namespace unprefab
