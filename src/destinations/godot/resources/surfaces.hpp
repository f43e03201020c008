#pragma once

#include "base/geometry.hpp"
#include "destinations/godot/text/variant.hpp"

namespace unprefab::godot {

/// One surface of an ArrayMesh.
struct SurfaceRequest {
    uint32_t submesh = 0;
    /// One for each vertex of the geometry, or none.
    std::span<const Vec4> colors;
    /// Which of the geometry's sets becomes UV2.
    int second_uv_set = 1;
    /// May be null.
    ResourcePtr material;
};

/// An item of `_surfaces`: the vertices that the submesh uses, packed as Godot hands them to the graphics card.
Variant packed_surface(const Geometry& geometry, const SurfaceRequest& request);

} // namespace unprefab::godot
