#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// Runs every component family of the table, phase by phase, and reports the components that none takes.
void convert_families(SceneBuilder& builder);

} // namespace unprefab
