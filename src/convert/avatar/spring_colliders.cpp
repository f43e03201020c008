#include "convert/avatar/spring_colliders.hpp"

#include "convert/safe_numbers.hpp"
#include "formats/value_math.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// This and the next are in Unity's axes, and the radius is in the node's space.
SpringCollider univrm_1_collider(Value fields) {
    enum Type { sphere, capsule, plane, sphere_inside, capsule_inside };
    const int64_t type = fields["ColliderType"].integer();
    const Vec3 offset = vec3_of(fields["Offset"]);
    return {.ends = {offset, type == capsule || type == capsule_inside ? vec3_of(fields["Tail"]) : offset},
            .radius = fields["Radius"].real(),
            .keeps_inside = type >= sphere_inside,
            .normal = type == plane ? std::optional(vec3_of(fields["Normal"])) : std::nullopt};
}

SpringCollider centred_collider(Value fields) {
    enum Shape { sphere, capsule, plane };
    const Value radius = fields["radius"].or_else(fields["m_Radius"]).or_else(fields["Radius"]);
    const int64_t shape = fields["shapeType"].integer(radius ? capsule : plane);
    const bool keeps_inside = fields["insideBounds"].or_else(fields["m_Bound"]).flag();
    Vec3 axis(0);
    axis[std::clamp<int64_t>(fields["m_Direction"].integer(1), 0, 2)] = 1;
    axis = quat_of(fields["rotation"]) * axis;
    const Vec3 centre = vec3_of(fields["position"].or_else(fields["m_Center"]).or_else(fields["Offset"]));
    if (shape == plane) return {.ends = {centre, centre}, .normal = fields["m_Bound"].flag() ? -axis : axis};
    const float height = shape == sphere ? 0 : fields["height"].or_else(fields["m_Height"]).real();
    const Vec3 half = axis * std::max((height / 2) - radius.real(), 0.F);
    return {.ends = {centre - half, centre + half}, .radius = radius.real(), .keeps_inside = keeps_inside};
}

uint32_t add_collider(Figure& figure, const Part& part, const Component& script, Value fields) {
    const Mirror& mirror = figure.context.settings.mirror;
    SpringCollider collider = fields["ColliderType"] ? univrm_1_collider(fields) : centred_collider(fields);
    collider.node = part.node_at(script, fields["rootTransform"]);
    if (collider.node == no_node) collider.node = part.node_of(script.owner);
    for (Vec3& end : collider.ends) end = mirror(finite_or_zero(end));
    collider.radius = std::abs(finite_or_zero(collider.radius)) * figure.scale_of(collider.node);
    if (collider.normal) {
        const Vec3 normal = glm::normalize(*collider.normal);
        collider.normal = is_finite(normal) ? mirror(normal) : Vec3(0, 1, 0);
    }
    figure.avatar.colliders.push_back(collider);
    return figure.avatar.colliders.size() - 1;
}

} // namespace

std::vector<uint32_t> add_colliders(Figure& figure, const Part& part, const Component& script) {
    const Value group = script.fields["Colliders"];
    if (!group) return {add_collider(figure, part, script, script.fields)};
    // UniVRM 0 lists spheres, and UniVRM 1 components.
    std::vector<uint32_t> indices;
    for (const Value item : group) {
        if (const Component* member = part.hierarchy.component_at(script, item))
            indices.push_back(add_collider(figure, part, *member, member->fields));
        else if (item["Radius"])
            indices.push_back(add_collider(figure, part, script, item));
    }
    return indices;
}

} // namespace unprefab
