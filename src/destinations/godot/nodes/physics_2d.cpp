#include "destinations/godot/nodes/physics_2d.hpp"

#include "scene/node_tree.hpp"

#include <set>

namespace unprefab::godot {
namespace {

void set_flat_body(Builder& builder, const Body2D& body, Properties& properties) {
    constexpr int replaces_default = 1;
    constexpr int casts_shape = 2;
    if (body.kind == Body2D::Kind::kinematic) properties.set("sync_to_physics", false);
    if (body.kind != Body2D::Kind::dynamic) return;
    properties.set("mass", std::max(body.mass, 1e-3F), 1.0F)
        .set("gravity_scale", body.gravity_scale, 1.0F)
        .set("lock_rotation", body.has_frozen_rotation, false)
        .set("continuous_cd", body.has_continuous_detection ? casts_shape : 0, 0)
        .set("linear_damp_mode", replaces_default)
        .set("linear_damp", body.linear_damping, 0.0F)
        .set("angular_damp_mode", replaces_default)
        .set("angular_damp", body.angular_damping, 0.0F);
    if (body.has_frozen_position)
        builder.warn(Code::approximated, body.node, "a 2D body's frozen position was left out, since Godot has none");
}

/// A capsule that lies on its side turns its frame.
void set_flat_shape(const Collider2D& collider, TreeNode& node, Frame& frame) {
    using enum Collider2D::Shape;
    const Vec2 size = glm::max(collider.size * pixels_per_metre, 0.01F);
    std::vector<float> numbers;
    for (size_t i = 0; i < collider.points.size(); ++i) {
        const Vec2 point = in_pixels(collider.points[i]);
        // Each edge has both its ends.
        const bool is_shared = collider.shape == edges && i != 0 && i + 1 != collider.points.size();
        for (int copy = 0; copy < (is_shared ? 2 : 1); ++copy) numbers.insert(numbers.end(), {point.x, point.y});
    }
    const Variant points =
        Variant::numbers("PackedVector2Array", collider.points.size() > 1 ? numbers : std::vector<float>());
    node.type = collider.shape == polygon ? "CollisionPolygon2D" : "CollisionShape2D";
    if (collider.shape == polygon) node.properties.set("polygon", points);
    if (collider.shape == edges)
        node.properties.set("shape", embedded_resource("ConcavePolygonShape2D", Properties().set("segments", points)));
    if (collider.shape == box)
        node.properties.set("shape", embedded_resource("RectangleShape2D", Properties().set("size", size)));
    if (collider.shape == circle)
        node.properties.set("shape", embedded_resource("CircleShape2D", Properties().set("radius", size.x / 2)));
    if (collider.shape != capsule) return;
    node.properties.set(
        "shape", embedded_resource(
                     "CapsuleShape2D",
                     Properties().set("radius", std::min(size.x, size.y) / 2).set("height", std::max(size.x, size.y))));
    if (size.x > size.y) frame.correction = Transform{.rotation = glm::normalize(Quat(1, 0, 0, 1))}.matrix();
}

void add_flat_collider(Builder& builder, const Collider2D& collider, std::set<TreeIndex>& with_material) {
    const Scene& scene = builder.scene;
    const NodeIndex object = owner_of(scene, collider.node);
    const NodeIndex body = builder.plan.body_of(collider);
    const NodeIndex owner = body == no_node ? object : body;
    const TreeIndex holder = builder.plan[owner]
                                 .find(body != no_node       ? Part::Kind::body
                                       : collider.is_trigger ? Part::Kind::area
                                                             : Part::Kind::static_body)
                                 ->tree_node;
    TreeNode node{.object = scene.nodes[collider.node].object,
                  .role = Role::shape,
                  .switched_off = Properties().set("disabled", true, false)};
    Frame frame{collider.node};
    set_flat_shape(collider, node, frame);
    node.wanted_name = owner == object ? node.type : scene.nodes[collider.node].name;
    node.properties.set("disabled", !collider.is_enabled, false).set("one_way_collision", collider.is_one_way, false);
    const TreeIndex shape = builder.add(holder, std::move(node), frame);
    for (NodeIndex above = object; above != owner && collider.is_enabled; above = scene.nodes[above].parent)
        builder.bind_switch(above, {shape, "disabled", false, true});
    if (builder.plan.can_move_apart(owner, object))
        builder.warn(Code::approximated, object, "a 2D collider stays on its body when a clip moves its object");
    if (!collider.is_trigger && with_material.insert(holder).second)
        builder.properties(holder).set(
            "physics_material_override",
            embedded_resource("PhysicsMaterial", Properties()
                                                     .set("friction", std::min(collider.friction, 1.0F), 1.0F)
                                                     .set("bounce", collider.restitution, 0.0F)));
}

} // namespace

void add_physics_2d(Builder& builder) {
    const Scene& scene = builder.scene;
    std::set<TreeIndex> with_material;
    for (const Collider2D& collider : scene.colliders_2d) {
        if (!scene.is_flat)
            builder.warn(Code::not_converted, collider.node, "a 2D collider in a 3D scene came over as data");
        else if (scene.nodes[collider.node].is_written)
            add_flat_collider(builder, collider, with_material);
    }
    if (!scene.is_flat) return;
    for (const Part::Kind kind : {Part::Kind::body, Part::Kind::static_body, Part::Kind::area})
        builder.for_each_part(kind, [&](NodeIndex object, const Part& part) {
            const uint32_t layer = scene.nodes[object].layer % GameSettings::layer_count;
            Properties& properties = builder.properties(part.tree_node)
                                         .set("collision_layer", 1U << layer, 1)
                                         .set("collision_mask", builder.game.collision_masks_2d[layer], 1);
            if (kind == Part::Kind::body) set_flat_body(builder, *builder.plan[object].body_2d, properties);
        });
}

} // namespace unprefab::godot
