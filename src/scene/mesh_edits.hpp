#pragma once

#include "scene/scene.hpp"

namespace unprefab {

/// Takes the joints that move no vertex out of the skins: each garment of a model lists all the bones of that model.
void drop_idle_joints(Scene& scene);

/// Moves the vertices by the default weights of their morph targets, and sets those weights to 0.
void bake_default_weights(Scene& scene);

} // namespace unprefab
