#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// The ground of every Terrain, with its side files, trees and detail meshes.
void convert_terrains(SceneBuilder& builder);

/// The ground of a TerrainData in the scene model's space, made once while it is in use. Its one submesh is empty if
/// all is a hole. Throws Error.
std::shared_ptr<const Geometry> terrain_geometry(Context& context, ObjectKey terrain_data);

/// Where that geometry stands relative to the object's node: Unity neither turns nor scales a terrain. Nothing when
/// the node itself will do. Throws Error.
std::optional<Transform> terrain_placement(const SceneBuilder& builder, ObjectIndex object);

} // namespace unprefab
