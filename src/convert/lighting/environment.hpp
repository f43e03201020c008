#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// Sets a scene's ambient light, fog and skybox. `baked_ambient` is absent unless a LightingData has it.
void read_render_settings(SceneBuilder& builder, const Component& settings, Value baked_ambient,
                          Environment& environment);

} // namespace unprefab
