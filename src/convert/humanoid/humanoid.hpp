#pragma once

#include "convert/scene_builder.hpp"
#include "scene/animation.hpp"

namespace unprefab {

struct Clip;

/// The tracks of the human bones below `animated`, whose Animator plays `clip`: muscle curves baked on its Avatar, or
/// the take of another humanoid model retargeted to it. They replace the clip's own tracks of the same nodes.
/// Empty when the clip or the Animator is not humanoid, and for a take of the Avatar's own model. Throws Error.
std::vector<Track> humanoid_tracks(SceneBuilder& builder, ObjectIndex animated, const Clip& clip);

/// Adds the bone map of a humanoid Animator's Avatar to the scene.
void describe_humanoid(SceneBuilder& builder, const Component& animator);

} // namespace unprefab
