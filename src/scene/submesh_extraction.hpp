#pragma once

#include "base/geometry.hpp"

#include <span>

namespace unprefab {

/// Some submeshes as a rigid mesh of their own, with only the vertices that they use, moved by `matrix`.
/// The indices must be in range, and the matrix invertible.
Geometry extract_submeshes(const Geometry& whole, std::span<const uint32_t> submeshes, const Mat4& matrix);

} // namespace unprefab
