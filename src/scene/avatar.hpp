#pragma once

#include "scene/avatar_meta.hpp"
#include "scene/expression.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace unprefab {

/// How the eyes follow a target.
struct LookAt {
    /// A target `input` degrees away gives the whole `output`: degrees of the eyes' bones, or an expression's weight.
    struct Range {
        float input = 90;
        float output = 10;
        /// From 0 to 1: the time, value and both slopes of each key. Empty for a straight line.
        std::vector<float> curve;
    };
    enum Direction { inwards, outwards, down, up };

    bool uses_expressions = false;
    std::array<Range, 4> ranges;
};

/// Whose cameras see a mesh, in VRM's order.
enum class FirstPerson { automatic, both, third_person_only, first_person_only };

/// A sphere, or a capsule when its ends differ. The ends are in the node's space, and the radius in metres.
struct SpringCollider {
    NodeIndex node = no_node;
    std::array<Vec3, 2> ends{};
    float radius = 0;
    bool keeps_inside = false;
    /// Set for a plane through the first end.
    std::optional<Vec3> normal;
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
    /// It stays still when this node moves with all below it. It may be no_node.
    NodeIndex center = no_node;
    /// Empty if it goes by its first joint's.
    std::string name;
};

/// A node that takes on a share of another's rotation, or turns towards it.
struct RotationConstraint {
    NodeIndex source = no_node;
    float weight = 1;
    /// Set when only the roll about this axis of its own, from 0 to 2, is taken.
    std::optional<int> roll_axis;
    /// Set when this axis of its own points at the source.
    std::optional<Vec3> aim_axis;
};

/// What makes a scene an avatar. Its first node is its one top, and it stands in T-pose.
struct Avatar {
    AvatarMeta meta;
    /// By Unity's names, such as LeftUpperArm.
    std::vector<std::pair<std::string, NodeIndex>> bones;
    std::vector<Expression> expressions;
    /// Between the eyes, in the scene's space.
    Vec3 view_point{0};
    /// Nothing for the usual range of the eyes' bones.
    std::optional<LookAt> look_at;
    std::vector<std::pair<NodeIndex, FirstPerson>> first_person;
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
    for (auto& [node, seen_by] : avatar.first_person) visit(node);
    for (Spring& spring : avatar.springs) {
        for (Spring::Joint& joint : spring.joints) visit(joint.node);
        if (spring.center != no_node) visit(spring.center);
    }
    for (auto& [node, constraint] : avatar.constraints) {
        visit(node);
        visit(constraint.source);
    }
}

} // namespace unprefab
