#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// Says which nodes are instances of which prefabs and, if the settings ask, what each changes.
void add_prefab_instances(SceneBuilder& builder);

} // namespace unprefab
