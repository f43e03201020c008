#pragma once

#include "scene/scene.hpp"

namespace unprefab {

/// Moves the scene's top nodes apart, into rows and columns that are as wide as their widest. Their heights stay.
void lay_out_on_grid(Scene& scene);

} // namespace unprefab
