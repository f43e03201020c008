#pragma once

#include "convert/scene_builder.hpp"
#include "scene/material.hpp"

namespace unprefab {

/// The terrain's layers as one material, for UVs that span the terrain once; null if it has no layers. Sets the
/// layers and weight maps of `terrain`. A layer that cannot be read is reported about `object`, and painted grey.
std::shared_ptr<const Material> convert_layers(SceneBuilder& builder, ObjectIndex object, const Object& terrain_data,
                                               Vec2 size, Terrain& terrain);

} // namespace unprefab
