#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// For a NavMeshAgent, a NavMeshObstacle, an OffMeshLink, or any script, of which it takes only a NavMeshLink.
void convert_navigation_aid(SceneBuilder& builder, const Component& component);

} // namespace unprefab
