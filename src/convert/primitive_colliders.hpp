#pragma once

#include "convert/scene_builder.hpp"
#include "scene/physics.hpp"

/// Boxes, spheres and capsules. All arguments are in Unity's space.
namespace unprefab {

struct WorldPose {
    Mat4 matrix{1};
    /// Unity's Transform.rotation, which no scale above the object skews.
    Quat rotation{1, 0, 0, 0};
};

WorldPose pose_of(const SceneBuilder& builder, ObjectIndex object);

/// Sets the collider's shape and size, and returns its centre and rotation in the world. Nothing if it has no size.
std::optional<Transform> fit_primitive(const Component& component, const WorldPose& pose, Collider& collider);

/// A helper node below the object, at `center` in the object's space, with this rotation and no scale in the world.
/// Where one node cannot undo the scales above it, further helpers stand between.
NodeIndex add_unscaled_helper(SceneBuilder& builder, ObjectIndex object, std::string_view name, Vec3 center,
                              Quat rotation);

} // namespace unprefab
