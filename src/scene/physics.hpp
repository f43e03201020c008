#pragma once

#include "base/math.hpp"
#include "scene/node_index.hpp"

#include "scene/prefab_instance.hpp"

#include <optional>

namespace unprefab {

struct PhysicsMaterial {
    /// In the order of Unity's numbers.
    enum class Combine { average, multiply, minimum, maximum };

    float static_friction = 0.6F;
    float dynamic_friction = 0.6F;
    float restitution = 0;
    Combine friction_combine = Combine::average;
    Combine restitution_combine = Combine::average;
};

/// A shape around a helper node. The node of a box, sphere or capsule has no scale in the world, so those are in
/// metres.
struct Collider {
    enum class Shape { box, sphere, capsule, convex, trimesh };

    NodeIndex node = no_node;
    Shape shape = Shape::box;
    Vec3 size{1};
    float radius = 0.5F;
    float height = 2; ///< of a capsule, along Y, from tip to tip
    /// Of a convex or trimesh shape: an index into Scene::meshes.
    std::optional<uint32_t> mesh;
    bool is_trigger = false;
    std::optional<PhysicsMaterial> material;
    /// Its own switch, whatever its object's says.
    bool is_enabled = true;
    /// Set for a CharacterController: the steepest slope that it climbs, in radians.
    std::optional<float> slope_limit;
};

/// It moves the colliders at and below its node.
struct Body {
    NodeIndex node = no_node;
    bool is_kinematic = false;
    float mass = 1;
    bool has_gravity = true;
    /// From its node, along the axes of `world_rotation`, in metres. Nothing if it has no collider and states none.
    std::optional<Vec3> center_of_mass;
    float linear_damping = 0;
    float angular_damping = 0;
    // Along the world's axes; about the body's own.
    glm::bvec3 frozen_position{false};
    glm::bvec3 frozen_rotation{false};
    /// Unity's Transform.rotation, which no scale above the node skews.
    Quat world_rotation{1, 0, 0, 0};
    bool has_continuous_detection = false;
    ObjectNumber object = no_object_number;
};

} // namespace unprefab
