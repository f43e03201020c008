#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// A script with a `sharedProfile`: a Volume of URP or HDRP, or a PostProcessVolume.
void convert_volume(SceneBuilder& builder, const Component& component);

} // namespace unprefab
