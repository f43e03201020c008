#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// Lays out all RectTransforms and moves their nodes. What is in the world gets meshes.
void convert_ui(SceneBuilder& builder);

} // namespace unprefab
