#pragma once

#include "destinations/godot/shaders/shader_text.hpp"

namespace unprefab::godot {

/// A material's maps and factors as a graph, for what a StandardMaterial3D cannot say: a placement for each map,
/// mirrored repeats, a share of occlusion, and toon shading with its rim and outline.
struct MapShading {
    explicit MapShading(const Material& material);

    Shading shading;
    /// Of the first pass.
    ToonLight toon;
};

} // namespace unprefab::godot
