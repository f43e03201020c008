#include "convert/physics_2d.hpp"

#include "assets/library.hpp"
#include "convert/safe_numbers.hpp"
#include "formats/value_math.hpp"

namespace unprefab {
namespace {

constexpr float largest_2d = 1e9F;

Vec2 finite_pair(Value field, Vec2 fallback = Vec2(0)) {
    return finite_or_zero(Vec3(vec2_of(field, fallback), 0));
}

std::vector<Vec2> path_of(Value points) {
    std::vector<Vec2> path;
    for (const Value point : points) path.push_back(finite_pair(point));
    return path;
}

/// One for each outline.
std::vector<Collider2D> shapes_of(const Component& component) {
    using enum Collider2D::Shape;
    const Value fields = component.fields;
    const Vec2 size = glm::abs(finite_pair(fields["m_Size"], Vec2(1)));
    if (component.class_id == ClassId::box_collider_2d) return {{.shape = box, .size = size}};
    if (component.class_id == ClassId::circle_collider_2d)
        return {{.shape = circle, .size = Vec2(2 * bounded(fields["m_Radius"], 0.5F, 0, largest_2d))}};
    if (component.class_id == ClassId::capsule_collider_2d)
        return {{.shape = capsule,
                 .size = fields["m_Direction"].flag() ? Vec2(std::max(size.x, size.y), size.y)
                                                      : Vec2(size.x, std::max(size.x, size.y))}};
    if (component.class_id == ClassId::edge_collider_2d)
        return {{.shape = edges, .points = path_of(fields["m_Points"])}};
    // A composite's outlines may be holes in each other, so they are edges even where Unity fills them.
    const bool is_composite = component.class_id == ClassId::composite_collider_2d;
    std::vector<Collider2D> shapes;
    for (const Value outline :
         (is_composite ? fields["m_CompositePaths"] : fields["m_Points"].or_else(fields["m_Poly"]))["m_Paths"]) {
        Collider2D shape{.shape = is_composite ? edges : polygon, .points = path_of(outline)};
        if (shape.points.size() < 3) continue;
        if (is_composite) shape.points.push_back(shape.points.front());
        shapes.push_back(std::move(shape));
    }
    return shapes;
}

} // namespace

bool is_part_of_composite(const Hierarchy& hierarchy, const Component& collider) {
    if (!collider.fields["m_UsedByComposite"].or_else(collider.fields["m_CompositeOperation"]).flag()) return false;
    for (ObjectIndex object = collider.owner; object != no_object; object = hierarchy[object].parent)
        if (const Component* composite = hierarchy[object].find(ClassId::composite_collider_2d))
            return composite->fields["m_CompositePaths"]["m_Paths"].size() != 0;
    return false;
}

void convert_body_2d(SceneBuilder& builder, const Component& component) {
    if (!builder.context.settings.colliders) return;
    const Value fields = component.fields;
    const int64_t frozen = fields["m_Constraints"].integer();
    builder.scene.bodies_2d.push_back(
        {component.owner, component.entry,
         static_cast<Body2D::Kind>(bounded(fields["m_BodyType"].or_else(fields["m_IsKinematic"]), 0, 0, 2)),
         bounded(fields["m_Mass"], 1, 1e-4F, largest_2d), bounded(fields["m_GravityScale"], 1, -largest_2d, largest_2d),
         bounded(fields["m_LinearDrag"].or_else(fields["m_LinearDamping"]), 0, 0, largest_2d),
         bounded(fields["m_AngularDrag"].or_else(fields["m_AngularDamping"]), 0, 0, largest_2d),
         (frozen & 4) != 0 || fields["m_FixedAngle"].flag(), (frozen & 3) != 0, fields["m_CollisionDetection"].flag()});
}

void convert_collider_2d(SceneBuilder& builder, const Component& component) {
    // Only a destination that runs them needs more than their fields.
    if (!builder.context.settings.colliders || !builder.context.settings.native_drawings ||
        is_part_of_composite(builder.hierarchy, component))
        return;
    const Value fields = component.fields;
    Object material;
    builder.attempt(component.owner, [&] {
        if (const std::optional<ObjectKey> key = builder.hierarchy.asset_at(component, fields["m_Material"]))
            material = builder.context.library.read(*key);
    });
    const Component* effector = builder.hierarchy[component.owner].find(ClassId::platform_effector_2d);
    for (Collider2D& collider : shapes_of(component)) {
        collider.node = builder.add_helper(component, "collider");
        builder.scene.nodes[collider.node].local.position =
            builder.mirror(Vec3(finite_pair(fields["m_Offset"].or_else(fields["m_Center"])), 0));
        collider.is_trigger = fields["m_IsTrigger"].flag();
        collider.is_enabled = component.is_enabled();
        collider.is_one_way = effector && fields["m_UsedByEffector"].flag() && effector->fields["m_UseOneWay"].flag();
        collider.friction = bounded(material.fields["friction"], collider.friction, 0, largest_2d);
        collider.restitution = bounded(material.fields["bounciness"], 0, 0, 1);
        builder.scene.colliders_2d.push_back(std::move(collider));
    }
}

} // namespace unprefab
