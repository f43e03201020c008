#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// Adds a LightmapGI for each lightmap in use, since one can hold only images of one size, and sets up the
/// reflection probes.
void add_lightmaps(Builder& builder);

/// Gives each LightmapGI its image and the meshes that it lights.
void set_lightmaps(Builder& builder);

} // namespace unprefab::godot
