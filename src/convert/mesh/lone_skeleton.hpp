#pragma once

#include "assets/mesh.hpp"
#include "convert/context.hpp"
#include "scene/scene.hpp"

namespace unprefab {

/// Gives the scene's one node, which draws the skinned mesh at `key`, a skin whose joints stand in the bind pose.
/// Names and parents come from a renderer of the mesh, or else from an Avatar, in its file, bundle or player.
void add_lone_skeleton(Context& context, ObjectKey key, const MeshData& mesh, Scene& scene);

} // namespace unprefab
