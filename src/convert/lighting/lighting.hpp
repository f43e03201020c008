#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// Lightmaps, probes, sky, ambient light and fog. Renderers and terrains must have their nodes.
void convert_lighting(SceneBuilder& builder);

} // namespace unprefab
