#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// Writes each MonoBehaviour as a property bag under its node's `components`, and the ScriptableObjects that they refer
/// to under the scene's. Call it once the nodes have their permanent ids.
void convert_scripts(SceneBuilder& builder);

} // namespace unprefab
