#pragma once

#include "scene/lod_group.hpp"
#include "scene/physics.hpp"

#include <functional>

/// What glTF files and entity lists spell alike.
namespace unprefab {

/// An OMI_physics_shape shape. `mesh` is the JSON value that names the collider's mesh.
std::string shape_json(const Collider& collider, std::string_view mesh);
std::string physics_material_json(const PhysicsMaterial& material);
/// An OMI_physics_body motion.
std::string motion_json(const Body& body);

/// `renderer_json` gives the value that stands for one renderer of a level.
std::string lod_group_json(const LodGroup& group, const std::function<std::string(const PlacedMesh&)>& renderer_json);

} // namespace unprefab
