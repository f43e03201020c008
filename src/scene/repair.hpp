#pragma once

#include "base/geometry.hpp"

namespace unprefab {

/// Mends what a game engine draws without complaint but glTF forbids: numbers that are not finite, normals and
/// tangents without length, weights that do not add up or name no joint. Returns what it mended, in words.
std::vector<std::string_view> repair(Geometry& geometry);

/// Replaces numbers that are not finite, and says whether there were any.
bool repair(Transform& transform);

/// Transform::of, repaired.
Transform nearest_transform(const Mat4& matrix);

} // namespace unprefab
