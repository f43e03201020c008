#include "convert/joints.hpp"

#include "convert/safe_numbers.hpp"
#include "formats/value_math.hpp"

#include <glm/gtc/quaternion.hpp>

namespace unprefab {
namespace {

using Freedom = Joint::Freedom;
using enum Freedom::Motion;

constexpr float strongest = 1e9F;

float force_of(Value field) {
    return bounded(field, 0, 0, strongest);
}

float angle_of(Value degrees) {
    return glm::radians(bounded(degrees, 0, -180, 180));
}

Vec2 both_ways(float limit) {
    return {-std::abs(limit), std::abs(limit)};
}

/// Unlike a hinge, the other joints count their angle about the axis backwards.
Vec2 twist_limits(Value low, Value high) {
    return {-angle_of(high["limit"]), -angle_of(low["limit"])};
}

/// With X along `axis`, and Y as near `second` as it can be.
Quat rotation_along(Vec3 axis, Vec3 second) {
    const Vec3 x = std::isnormal(glm::length(axis)) ? glm::normalize(axis) : Vec3(1, 0, 0);
    Vec3 z = glm::cross(x, second);
    if (!(glm::length(z) > 1e-4F)) z = glm::cross(x, std::abs(x.y) < 0.9F ? Vec3(0, 1, 0) : Vec3(1, 0, 0));
    z = glm::normalize(z);
    return glm::quat_cast(Mat3(x, glm::cross(z, x), z));
}

void read_hinge(Value fields, Joint& joint) {
    joint.is_hinge = true;
    const Value limits = fields["m_Limits"];
    const Value spring = fields["m_UseSpring"].flag() ? fields["m_Spring"] : Value();
    joint.angular[0] = {fields["m_UseLimits"].flag() ? limited : free,
                        {angle_of(limits["min"]), angle_of(limits["max"])},
                        force_of(spring["spring"]),
                        force_of(spring["damper"])};
    if (fields["m_UseMotor"].flag())
        joint.motor = {glm::radians(bounded(fields["m_Motor"]["targetVelocity"], 0, -strongest, strongest)),
                       force_of(fields["m_Motor"]["force"])};
}

void read_configurable(Value fields, Joint& joint) {
    const auto freedom = [&](const std::string& motion, Vec2 limits, Value drive) {
        return Freedom{static_cast<Freedom::Motion>(bounded(fields[motion], 2, 0, 2)), limits,
                       force_of(drive["positionSpring"]), force_of(drive["positionDamper"])};
    };
    const Vec2 turns[] = {twist_limits(fields["m_LowAngularXLimit"], fields["m_HighAngularXLimit"]),
                          both_ways(angle_of(fields["m_AngularYLimit"]["limit"])),
                          both_ways(angle_of(fields["m_AngularZLimit"]["limit"]))};
    for (int axis = 0; axis < 3; ++axis) {
        const char name = "XYZ"[axis];
        joint.linear[axis] =
            freedom(fmt::format("m_{}Motion", name), both_ways(force_of(fields["m_LinearLimit"]["limit"])),
                    fields[fmt::format("m_{}Drive", name)]);
        joint.angular[axis] = freedom(fmt::format("m_Angular{}Motion", name), turns[axis],
                                      fields[fields["m_RotationDriveMode"].flag() ? "m_SlerpDrive"
                                             : axis == 0                          ? "m_AngularXDrive"
                                                                                  : "m_AngularYZDrive"]);
    }
}

} // namespace

void convert_joint(SceneBuilder& builder, const Component& component) {
    if (!builder.context.settings.colliders) return;
    const Value fields = component.fields;
    const ObjectIndex connected = builder.hierarchy.object_at(component, fields["m_ConnectedBody"]);
    Joint joint{.node = builder.add_helper(component, "joint"),
                .connected = connected != no_object && builder.is_converted(connected) ? connected : no_node,
                .lets_bodies_collide = fields["m_EnableCollision"].flag(),
                .can_break = std::min(fields["m_BreakForce"].real(INFINITY), fields["m_BreakTorque"].real(INFINITY)) <
                             strongest};
    if (component.class_id == ClassId::hinge_joint) read_hinge(fields, joint);
    if (component.class_id == ClassId::configurable_joint) read_configurable(fields, joint);
    if (component.class_id == ClassId::spring_joint) {
        joint.linear.fill({free, Vec2(0), force_of(fields["m_Spring"]), force_of(fields["m_Damper"])});
        joint.angular.fill({free});
    }
    if (component.class_id == ClassId::character_joint)
        joint.angular = {{{limited, twist_limits(fields["m_LowTwistLimit"], fields["m_HighTwistLimit"])},
                          {limited, both_ways(angle_of(fields["m_Swing1Limit"]["limit"]))},
                          {limited, both_ways(angle_of(fields["m_Swing2Limit"]["limit"]))}}};
    // The axis of a turn goes the other way in a mirror, and the angles stay.
    const Vec3 axis = -builder.mirror(finite_or_zero(vec3_of(fields["m_Axis"], {1, 0, 0})));
    const Vec3 second =
        builder.mirror(finite_or_zero(vec3_of(fields["m_SecondaryAxis"].or_else(fields["m_SwingAxis"]), {0, 1, 0})));
    builder.scene.nodes[joint.node].local = {builder.mirror(finite_or_zero(vec3_of(fields["m_Anchor"]))),
                                             rotation_along(axis, second)};
    builder.scene.joints.push_back(joint);
}

void convert_wheel(SceneBuilder& builder, const Component& component) {
    if (!builder.context.settings.colliders || !builder.is_wanted(component)) return;
    const Value fields = component.fields;
    const float scale = finite_or_zero(glm::length(Vec3(builder.world(component.owner)[1])));
    const Value spring = fields["m_SuspensionSpring"];
    const float travel = scale * force_of(fields["m_SuspensionDistance"]);
    const Wheel wheel{builder.add_helper(component, "wheel"),
                      scale * force_of(fields["m_Radius"]),
                      travel,
                      travel * (1 - bounded(spring["targetPosition"], 0.5F, 0, 1)),
                      force_of(spring["spring"]),
                      force_of(spring["damper"])};
    builder.scene.nodes[wheel.node].local.position = builder.mirror(finite_or_zero(vec3_of(fields["m_Center"])));
    builder.scene.wheels.push_back(wheel);
}

} // namespace unprefab
