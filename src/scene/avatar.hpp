#pragma once

#include "base/math.hpp"
#include "scene/node_index.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace unprefab {

/// A face that morph targets make.
struct Expression {
    struct Bind {
        NodeIndex node = no_node;
        uint32_t target = 0;
        float weight = 1;
    };

    /// One of VRM's, such as `aa` or `blink`, when it is a preset.
    std::string name;
    bool is_preset = true;
    std::vector<Bind> binds;
};

/// How far the eyes' bones turn, in degrees.
struct EyeRange {
    float inwards = 0;
    float outwards = 0;
    float down = 0;
    float up = 0;
};

/// A sphere, or a capsule when its ends differ. The ends are in the node's space, and the radius in metres.
struct SpringCollider {
    NodeIndex node = no_node;
    std::array<Vec3, 2> ends{};
    float radius = 0;
};

/// A chain that swings, with VRM's parameters.
struct Spring {
    struct Joint {
        NodeIndex node = no_node;
        float radius = 0;
        float stiffness = 0;
        float drag = 0;
        Vec3 gravity{0};
    };

    /// Each is below the one before. The last only marks the tip.
    std::vector<Joint> joints;
    /// Indices into Avatar::colliders.
    std::vector<uint32_t> colliders;
    /// Whether it stays still when the avatar moves as a whole.
    bool ignores_travel = false;
};

/// A node that takes on a share of another's rotation.
struct RotationConstraint {
    NodeIndex source = no_node;
    float weight = 1;
    /// Set when only the roll about this axis of its own, from 0 to 2, is taken.
    std::optional<int> roll_axis;
};

/// What makes a scene an avatar. Its first node is its one top, and it stands in T-pose.
struct Avatar {
    /// By Unity's names, such as LeftUpperArm.
    std::vector<std::pair<std::string, NodeIndex>> bones;
    std::vector<Expression> expressions;
    /// Between the eyes, in the scene's space.
    Vec3 view_point{0};
    /// Nothing for the usual range.
    std::optional<EyeRange> eye_range;
    std::vector<SpringCollider> colliders;
    std::vector<Spring> springs;
    std::vector<std::pair<NodeIndex, RotationConstraint>> constraints;
};

/// Calls `visit` with a reference to each index of a node in it.
template <class Visit>
void for_each_avatar_node(Avatar& avatar, Visit visit) {
    for (auto& [name, node] : avatar.bones) visit(node);
    for (Expression& expression : avatar.expressions)
        for (Expression::Bind& bind : expression.binds) visit(bind.node);
    for (SpringCollider& collider : avatar.colliders) visit(collider.node);
    for (Spring& spring : avatar.springs)
        for (Spring::Joint& joint : spring.joints) visit(joint.node);
    for (auto& [node, constraint] : avatar.constraints) {
        visit(node);
        visit(constraint.source);
    }
}

} // namespace unprefab
