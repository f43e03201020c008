#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// Puts the meshes of further levels of detail, and those that only cast shadows, on their nodes.
void hang_all_meshes(Scene& scene);

/// Gives each MeshInstance3D its mesh, materials, blend shapes, shadows and visibility range.
void set_renderers(Builder& builder);

/// Godot draws what is transparent by its distance, so a later order counts as nearer.
inline float sorting_offset(int32_t order) {
    constexpr float metres_per_order = 10;
    return metres_per_order * static_cast<float>(order);
}

/// The property of a MeshInstance3D that holds the material of a surface.
std::string material_property(size_t surface);

} // namespace unprefab::godot
