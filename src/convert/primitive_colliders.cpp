#include "convert/primitive_colliders.hpp"

#include "convert/safe_numbers.hpp"
#include "formats/value_math.hpp"
#include "scene/node_tree.hpp"
#include "scene/repair.hpp"

#include <algorithm>
#include <numbers>

namespace unprefab {
namespace {

constexpr float largest_size = 1e12F;

Mat3 axes_of(Quat rotation) {
    return Transform{.rotation = rotation}.matrix();
}

/// The matrix as seen along the rotation's axes. Rounding errors are cleared, as a scale such as 400 x 1 x 400 would
/// make a visible slant of them.
Mat3 unturned(const Mat4& matrix, Quat rotation) {
    Mat3 axes = glm::transpose(axes_of(rotation)) * Mat3(matrix);
    for (int i = 0; i < 3; ++i) axes[i] *= glm::step(1e-5F * glm::length(axes[i]), glm::abs(axes[i]));
    return axes;
}

/// Unity scales a box along each axis, but keeps spheres and capsules round. Returns the turn that lays Y along a
/// capsule.
Quat size_primitive(const Component& component, Vec3 scale, Collider& collider) {
    const Value fields = component.fields;
    const float radius = std::abs(bounded(fields["m_Radius"], 0.5F, -largest_size, largest_size));
    if (component.class_id == ClassId::box_collider) {
        collider.size = glm::abs(vec3_of(fields["m_Size"], Vec3(1))) * scale;
    } else if (component.class_id == ClassId::sphere_collider) {
        collider.shape = Collider::Shape::sphere;
        collider.radius = radius * std::max({scale.x, scale.y, scale.z});
    } else {
        const auto axis = static_cast<int>(std::clamp<int64_t>(fields["m_Direction"].integer(1), 0, 2));
        collider.shape = Collider::Shape::capsule;
        collider.radius = radius * std::max(scale[(axis + 1) % 3], scale[(axis + 2) % 3]);
        collider.height = std::max(bounded(fields["m_Height"], 2, 0, largest_size) * scale[axis], 2 * collider.radius);
        constexpr float half = std::numbers::sqrt2_v<float> / 2;
        if (axis != 1) return axis == 0 ? Quat(half, 0, 0, half) : Quat(half, half, 0, 0);
    }
    return {1, 0, 0, 0};
}

} // namespace

WorldPose pose_of(const SceneBuilder& builder, ObjectIndex object) {
    WorldPose pose{builder.world(object)};
    for (; object != no_object; object = builder.hierarchy[object].parent) {
        const Transform local = builder.mirror(builder.scene.nodes[object].local);
        // A negative scale mirrors the rotations below it.
        const Vec3 signs = glm::sign(local.scale);
        const Vec3 axis =
            Vec3(pose.rotation.x, pose.rotation.y, pose.rotation.z) * signs * (signs.x * signs.y * signs.z);
        pose.rotation = local.rotation * Quat(pose.rotation.w, axis);
    }
    return pose;
}

std::optional<Transform> fit_primitive(const Component& component, const WorldPose& pose, Collider& collider) {
    if (!std::isnormal(glm::determinant(pose.matrix))) return std::nullopt;
    // Its diagonal is Unity's lossyScale.
    const Mat3 axes = unturned(pose.matrix, pose.rotation);
    const Quat turn = size_primitive(component, glm::abs(Vec3(axes[0].x, axes[1].y, axes[2].z)), collider);
    const Vec3 center = pose.matrix * Vec4(vec3_of(component.fields["m_Center"]), 1);
    if (!is_finite(center) || !is_finite(collider.size) || !std::isnormal(collider.radius) ||
        !std::isfinite(collider.height))
        return std::nullopt;
    // A flat box is a common floor, and readers want some thickness.
    collider.size = glm::max(collider.size, 1e-5F);
    // A character stays upright.
    return Transform{center,
                     component.class_id == ClassId::character_controller ? turn : glm::normalize(pose.rotation * turn)};
}

NodeIndex add_unscaled_helper(SceneBuilder& builder, ObjectIndex object, std::string_view name, Vec3 center,
                              Quat rotation) {
    NodeIndex node = object;
    const auto add = [&](Transform local) {
        local.position = std::exchange(center, Vec3(0));
        repair(local);
        node = builder.add_helper(node, name);
        builder.scene.nodes[node].local = builder.mirror(local);
    };
    Mat3 left = glm::inverse(unturned(builder.world(object), rotation));
    Transform step;
    for (; object != no_object && !has_no_shear(left); object = builder.hierarchy[object].parent) {
        const Transform local = builder.mirror(builder.scene.nodes[object].local);
        step.scale = 1.0F / local.scale;
        add(step);
        left = glm::inverse(Mat3(step.matrix())) * left;
        step.rotation = glm::conjugate(local.rotation);
    }
    add(Transform::of(left));
    return node;
}

} // namespace unprefab
