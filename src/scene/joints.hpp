#pragma once

#include "base/math.hpp"
#include "scene/node_index.hpp"

#include <array>
#include <optional>

namespace unprefab {

/// It ties the body of its object to another. Its node's X is its axis, and Y its second axis.
struct Joint {
    /// How it moves along, or turns about, one axis.
    struct Freedom {
        /// In the order of Unity's numbers.
        enum class Motion { locked, limited, free };

        Motion motion = Motion::locked;
        /// In metres, or in radians counter-clockwise.
        Vec2 limits{0};
        /// Of a spring that pulls it back.
        float stiffness = 0;
        float damping = 0;
    };
    struct Motor {
        /// In radians a second, about X.
        float speed = 0;
        float torque = 0;
    };

    NodeIndex node = no_node;
    /// The other body; no_node for the world.
    NodeIndex connected = no_node;
    std::array<Freedom, 3> linear;
    std::array<Freedom, 3> angular;
    std::optional<Motor> motor;
    bool is_hinge = false;
    bool lets_bodies_collide = false;
    bool can_break = false;
};

/// A WheelCollider. Its node is the top of its suspension. All is in SI units.
struct Wheel {
    NodeIndex node = no_node;
    float radius = 0.5F;
    float travel = 0.3F;
    /// How far down its travel it is when the vehicle stands still.
    float resting_length = 0.15F;
    float stiffness = 0;
    float damping = 0;
};

} // namespace unprefab
