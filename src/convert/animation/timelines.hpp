#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// Splices the clips of each timeline, which are among the scene's animations by now, into one. Those that nothing
/// else plays then go.
void convert_timelines(SceneBuilder& builder);

} // namespace unprefab
