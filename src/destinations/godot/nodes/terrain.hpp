#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// With its weight maps, as many as a shader can sample. A terrain with more is baked to one map.
constexpr size_t most_terrain_layers = 12;

/// A ShaderMaterial that blends the layers; null if the terrain's own material shows them already.
ResourcePtr terrain_material(Builder& builder, const Terrain& terrain);

} // namespace unprefab::godot
