#pragma once

#include "convert/mesh/mesh.hpp"
#include "convert/scene_builder.hpp"

namespace unprefab {

/// The script from which ProBuilder builds the object's mesh on loading; null if it has none.
const Component* probuilder_script(const GameObject& object);

/// Built anew on each call. Throws Error.
ConvertedMesh convert_probuilder_mesh(const SceneBuilder& builder, const Component& script);

} // namespace unprefab
