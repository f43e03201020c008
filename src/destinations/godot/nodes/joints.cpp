#include "destinations/godot/nodes/joints.hpp"

#include "scene/node_tree.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

using JointMotion = Joint::Freedom::Motion;

Vec2 limits_of(const Joint::Freedom& freedom) {
    return freedom.motion == JointMotion::locked ? Vec2(0) : freedom.limits;
}

void set_hinge(const Builder& builder, const Joint& joint, Properties& properties) {
    const Joint::Freedom& turn = joint.angular[0];
    if (turn.motion == JointMotion::limited)
        properties.set("angular_limit/enable", true, false)
            .set("angular_limit/upper", limits_of(turn).y)
            .set("angular_limit/lower", limits_of(turn).x);
    if (joint.motor)
        properties.set("motor/enable", true, false)
            .set("motor/target_velocity", joint.motor->speed)
            .set("motor/max_impulse", std::max(joint.motor->torque * builder.game.physics_step, 0.01F));
}

void set_freedoms(const Joint& joint, Properties& properties) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const bool turns : {false, true}) {
            const Joint::Freedom& freedom = (turns ? joint.angular : joint.linear)[axis];
            const auto name = [&](std::string_view group, std::string_view member) {
                return fmt::format("{}_{}_{}/{}", turns ? "angular" : "linear", group, "xyz"[axis], member);
            };
            const Vec2 limits = limits_of(freedom);
            properties.set(name("limit", "enabled"), freedom.motion != JointMotion::free, true)
                .set(name("limit", turns ? "upper_angle" : "upper_distance"), limits.y, 0.0F)
                .set(name("limit", turns ? "lower_angle" : "lower_distance"), limits.x, 0.0F);
            if (freedom.stiffness > 0 && freedom.motion != JointMotion::locked)
                properties.set(name("spring", "enabled"), true, false)
                    .set(name("spring", "stiffness"), freedom.stiffness)
                    .set(name("spring", "damping"), freedom.damping);
        }
    }
}

bool has_springs(const Joint& joint) {
    const auto pulls = [](const Joint::Freedom& freedom) {
        return freedom.stiffness > 0 && freedom.motion != JointMotion::locked;
    };
    return std::ranges::any_of(joint.linear, pulls) || std::ranges::any_of(joint.angular, pulls);
}

/// no_tree_node unless the object's own body is one that Godot moves.
TreeIndex body_node(const Builder& builder, NodeIndex object) {
    const Part* body = builder.plan[object].find(Part::Kind::body);
    return body && !builder.scene.is_flat ? body->tree_node : no_tree_node;
}

void add_joint(Builder& builder, const Joint& joint) {
    const NodeIndex object = owner_of(builder.scene, joint.node);
    if (body_node(builder, object) == no_tree_node || !builder.plan[object].is_simulated())
        return builder.inform(Code::not_converted, object, "a joint on a body that does not fall came over as data");
    const bool is_hinge = joint.is_hinge && !has_springs(joint);
    TreeNode node{.object = builder.scene.nodes[joint.node].object,
                  .role = Role::joint,
                  .type = is_hinge ? "HingeJoint3D" : "Generic6DOFJoint3D"};
    node.wanted_name = node.type;
    node.properties.set("exclude_nodes_from_collision", !joint.lets_bodies_collide, true);
    is_hinge ? set_hinge(builder, joint, node.properties) : set_freedoms(joint, node.properties);
    // A hinge turns about its Z, and no joint may have a scale.
    const Mat4 axes = is_hinge ? Mat4(Mat3(0, 1, 0, 0, 0, 1, 1, 0, 0)) : Mat4(1);
    const Mat4 unscaled = Transform{.rotation = builder.scene.nodes[joint.node].local.rotation}.matrix();
    const TreeIndex body = body_node(builder, object);
    const TreeIndex index = builder.add(body, std::move(node), {joint.node});
    Mat4& transform = builder.tree.nodes[index].transform;
    transform = Transform{Vec3(transform[3])}.matrix() * unscaled * axes;
    if (has_springs(joint))
        builder.warn(Code::approximated, object,
                     "a joint's springs pull only with Jolt as the project's physics engine");
    if (joint.can_break) builder.warn(Code::approximated, object, "a joint does not break");
}

void add_wheel(Builder& builder, const Wheel& wheel) {
    const ObjectPlan& vehicle = builder.plan[builder.plan[wheel.node].body_object];
    const Part* body = vehicle.find(Part::Kind::body);
    if (!body || body->type != "VehicleBody3D")
        return builder.warn(Code::not_converted, wheel.node, "a wheel that has no moving body came over as data");
    // Godot's springs and dampers are given for each kilogram of the vehicle.
    const float mass = vehicle.body->mass;
    const auto is_of_vehicle = [&](const Wheel& other) {
        return &builder.plan[builder.plan[other.node].body_object] == &vehicle;
    };
    const auto wheel_count = static_cast<float>(std::ranges::count_if(builder.scene.wheels, is_of_vehicle));
    // Unity's spring carries the vehicle at its resting length, and Godot's only once it has given way.
    const float sag = std::min(mass * glm::length(builder.game.gravity) / std::max(wheel_count * wheel.stiffness, 1.0F),
                               2 * wheel.travel);
    const float length = wheel.resting_length + sag;
    // Godot's ray starts a radius too high, and so finds less compression than there is.
    const float stiffness = wheel.stiffness / mass * (1 + wheel.radius / std::max(length + wheel.radius, 1e-3F));
    TreeNode node{.object = builder.scene.nodes[wheel.node].object,
                  .role = Role::joint,
                  .type = "VehicleWheel3D",
                  .wanted_name = builder.scene.nodes[wheel.node].name};
    node.switched_off = Properties().set("suspension_max_force", 0.0F, 6000.0F);
    node.properties.set("use_as_traction", true)
        .set("wheel_radius", rounded(wheel.radius), 0.5F)
        .set("wheel_rest_length", rounded(length))
        .set("suspension_travel", rounded(wheel.travel))
        .set("suspension_stiffness", rounded(stiffness))
        .set("suspension_max_force", rounded(40 * mass))
        .set("damping_compression", rounded(wheel.damping / mass))
        .set("damping_relaxation", rounded(wheel.damping / mass));
    const TreeIndex index = builder.add(body->tree_node, std::move(node), {wheel.node});
    // As in Unity, it is upright on its body, and rolls along that one's forward axis.
    Mat4& transform = builder.tree.nodes[index].transform;
    transform =
        Transform{Vec3(transform[3]),
                  builder.context.settings.mirror.axis() == Mirror::Axis::x ? Quat(1, 0, 0, 0) : Quat(0, 0, 1, 0)}
            .matrix();
    builder.inform(Code::approximated, wheel.node, "a wheel has Godot's own friction");
}

} // namespace

void add_joints(Builder& builder) {
    for (const Joint& joint : builder.scene.joints)
        if (builder.scene.nodes[joint.node].is_written) add_joint(builder, joint);
    for (const Wheel& wheel : builder.scene.wheels)
        if (builder.scene.nodes[wheel.node].is_written) add_wheel(builder, wheel);
}

void set_joints(Builder& builder) {
    for (const Joint& joint : builder.scene.joints) {
        const TreeIndex body = body_node(builder, owner_of(builder.scene, joint.node));
        if (body == no_tree_node) continue;
        const TreeIndex other = body_node(builder, joint.connected);
        for (const TreeIndex child : builder.tree.nodes[body].children) {
            if (builder.tree.nodes[child].role != Role::joint || builder.frame_of(child).anchor != joint.node) continue;
            builder.properties(child)
                .set("node_a", Variant::node_path(other == no_tree_node ? "" : builder.tree.path(child, other)),
                     Variant::node_path(""))
                .set("node_b", Variant::node_path(".."));
        }
    }
}

} // namespace unprefab::godot
