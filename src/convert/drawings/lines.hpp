#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// For a LineRenderer or a TrailRenderer. Throws Error.
void convert_line(SceneBuilder& builder, const Component& component);

} // namespace unprefab
