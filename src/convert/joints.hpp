#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// For a hinge, fixed, spring, character or configurable joint.
void convert_joint(SceneBuilder& builder, const Component& component);
void convert_wheel(SceneBuilder& builder, const Component& component);

} // namespace unprefab
