#pragma once

#include "scene/scene.hpp"

namespace unprefab {

/// Stands for a scale of zero, which readers can neither invert nor split into a rotation and a scale.
constexpr float vanishing_scale = 1e-5F;

/// In nodes and in tracks.
void replace_zero_scales(Scene& scene);

} // namespace unprefab
