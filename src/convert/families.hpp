#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// Runs every component family of the table, phase by phase, and reports the components that none takes.
void convert_families(SceneBuilder& builder);

/// Whether a component of Unity's own is written as a script is, since no family converts it or not every format has
/// words for it.
bool comes_as_fields(ClassId id);

} // namespace unprefab
