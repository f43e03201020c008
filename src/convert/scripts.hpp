#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// Adds each MonoBehaviour, and the ScriptableObjects that they refer to.
void convert_scripts(SceneBuilder& builder);

} // namespace unprefab
