#pragma once

#include "base/math.hpp"
#include "scene/node_index.hpp"
#include "scene/prefab_instance.hpp"

#include <vector>

namespace unprefab {

// These keep the axes of Unity's XY plane.

struct Body2D {
    /// In the order of Unity's numbers.
    enum class Kind { dynamic, kinematic, fixed };

    NodeIndex node = no_node;
    ObjectNumber object = no_object_number;
    Kind kind = Kind::dynamic;
    float mass = 1;
    float gravity_scale = 1;
    float linear_damping = 0;
    float angular_damping = 0;
    bool has_frozen_rotation = false;
    bool has_frozen_position = false;
    bool has_continuous_detection = false;
};

/// A shape around a helper node.
struct Collider2D {
    enum class Shape { box, circle, capsule, polygon, edges };

    NodeIndex node = no_node;
    Shape shape = Shape::box;
    /// Of a box, circle or capsule. A capsule lies along its longer side.
    Vec2 size{1};
    std::vector<Vec2> points;
    bool is_trigger = false;
    bool is_enabled = true;
    /// It is a platform that bodies pass from below.
    bool is_one_way = false;
    float friction = 0.4F;
    float restitution = 0;
};

} // namespace unprefab
