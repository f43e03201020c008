#include "destinations/godot/nodes/physics.hpp"

#include "destinations/godot/resources/shapes.hpp"
#include "scene/node_tree.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

/// Godot takes the lower friction, or the higher beside a rough material, and adds the two bounces. Unity's averages
/// are met by giving each material half its bounce.
ResourcePtr physics_material(const PhysicsMaterial& material) {
    using enum PhysicsMaterial::Combine;
    const float share = material.restitution_combine == maximum   ? 1
                        : material.restitution_combine == average ? 0.5F
                                                                  : 0;
    return embedded_resource("PhysicsMaterial", Properties()
                                                    .set("friction", std::min(material.dynamic_friction, 1.0F), 1.0F)
                                                    .set("rough", material.friction_combine == maximum, false)
                                                    .set("bounce", share * material.restitution, 0.0F));
}

void set_rigid_body(Builder& builder, const Body& body, Properties& properties) {
    constexpr int custom = 1;
    constexpr int replaces_default = 1;
    constexpr float steps_per_metre = 1e4F;
    properties.set("mass", std::max(body.mass, 1e-3F), 1.0F)
        .set("gravity_scale", body.has_gravity ? 1.0F : 0.0F, 1.0F)
        .set("continuous_cd", body.has_continuous_detection, false)
        .set("linear_damp_mode", replaces_default)
        .set("linear_damp", body.linear_damping, 0.0F)
        .set("angular_damp_mode", replaces_default)
        .set("angular_damp", body.angular_damping, 0.0F);
    if (body.center_of_mass)
        properties.set("center_of_mass_mode", custom, 0)
            .set("center_of_mass", glm::round(*body.center_of_mass * steps_per_metre) / steps_per_metre, Vec3(0));
    const Mat3 axes(Transform{.rotation = body.world_rotation}.matrix());
    // Godot locks rotations about the world's axes, so each of those takes the lock of the body's axis along it.
    bool is_askew = false;
    for (int axis = 0; axis < 3; ++axis) {
        float share = 0;
        for (int own = 0; own < 3; ++own) share += body.frozen_rotation[own] ? axes[own][axis] * axes[own][axis] : 0;
        is_askew |= share > 0.02F && share < 0.98F;
        properties.set(fmt::format("axis_lock_linear_{}", "xyz"[axis]), bool{body.frozen_position[axis]}, false)
            .set(fmt::format("axis_lock_angular_{}", "xyz"[axis]), share > 0.5F, false);
    }
    if (is_askew)
        builder.warn(Code::approximated, body.node,
                     "its rotation is frozen about the nearest of the world's axes, not about its own");
}

/// Moves as much of the scale as it can from a primitive's transform into its size, which leaves an instance of
/// another size nothing to override. Returns that scale.
Vec3 take_scale(const Collider& collider, Mat4& transform) {
    if (!has_no_shear(transform)) return Vec3(1);
    Transform parts = Transform::of(transform);
    const Vec3 scale = glm::abs(std::exchange(parts.scale, Vec3(1)));
    if (collider.shape != Collider::Shape::box && !uniform_scale_of(Transform{.scale = scale}.matrix())) return Vec3(1);
    transform = parts.matrix();
    return scale;
}

class PhysicsAdder {
public:
    explicit PhysicsAdder(Builder& builder) : builder_(builder), scene_(builder.scene), plan_(builder.plan) {}

    void add() {
        for (const Collider& collider : scene_.colliders)
            if (scene_.nodes[collider.node].is_written) add_collider(collider);
        builder_.for_each_part(Part::Kind::body,
                               [&](NodeIndex object, const Part& part) { set_body(object, part.tree_node); });
        for (const Part::Kind kind : {Part::Kind::body, Part::Kind::static_body, Part::Kind::area})
            builder_.for_each_part(kind, [&](NodeIndex object, const Part& part) { set_surface(object, part); });
    }

private:
    uint32_t layer_of(NodeIndex node) const {
        return scene_.nodes[owner_of(scene_, node)].layer % GameSettings::layer_count;
    }

    void set_body(NodeIndex object, TreeIndex node) {
        const ObjectPlan& plan = plan_[object];
        Properties& properties = builder_.properties(node);
        if (!plan.is_simulated()) {
            // Otherwise it does not follow the nodes above it.
            properties.set("sync_to_physics", false);
            if (plan.character || !plan.body->is_kinematic)
                builder_.warn(Code::approximated, object,
                              "a body on a bone follows its bone; Godot makes a ragdoll with Create Physical Skeleton");
        } else if (plan.character) {
            properties.set("floor_max_angle", plan.character->slope_limit.value_or(0));
        } else {
            set_rigid_body(builder_, *plan.body, properties);
        }
    }

    /// Unity has a layer and a material for each collider, and Godot for each body.
    void set_surface(NodeIndex object, const Part& part) {
        const std::vector<const Collider*>& colliders = colliders_[part.tree_node];
        const uint32_t layer = layer_of(colliders.empty() ? object : colliders.front()->node);
        Properties& properties = builder_.properties(part.tree_node);
        properties.set("collision_layer", 1U << layer, 1);
        if (part.kind != Part::Kind::static_body)
            properties.set("collision_mask", builder_.game.collision_masks[layer], 1);
        if (std::ranges::any_of(colliders, [&](const Collider* collider) { return layer_of(collider->node) != layer; }))
            builder_.warn(Code::approximated, object,
                          "its colliders are on several layers, and all take that of the first");

        const bool is_dynamic = part.kind == Part::Kind::body && plan_[object].is_simulated();
        if (part.kind == Part::Kind::area || (is_dynamic && plan_[object].character)) return;
        const auto material_of = [](const Collider* collider) -> Variant {
            return physics_material(collider->material.value_or(PhysicsMaterial()));
        };
        const auto first =
            std::ranges::find_if(colliders, [](const Collider* collider) { return collider->material.has_value(); });
        if (first == colliders.end()) {
            if (is_dynamic) properties.set("physics_material_override", physics_material({}));
            return;
        }
        properties.set("physics_material_override", material_of(*first));
        if (std::ranges::any_of(colliders,
                                [&](const Collider* collider) { return material_of(collider) != material_of(*first); }))
            builder_.warn(Code::approximated, object,
                          "its colliders have several physics materials, and all take the first");
    }

    const Terrain* terrain_with(const Mesh& mesh, NodeIndex object) const {
        const auto found = std::ranges::find_if(scene_.terrains, [&](const Terrain& terrain) {
            const std::optional<uint32_t> drawn = scene_.nodes[terrain.node].mesh;
            return owner_of(scene_, terrain.node) == object && drawn && scene_.meshes[*drawn].geometry == mesh.geometry;
        });
        return found == scene_.terrains.end() ? nullptr : &*found;
    }

    /// It changes the frame's correction to suit the shape.
    ResourcePtr shape_of(const Collider& collider, TreeIndex holder, Frame& frame) {
        const NodeIndex object = owner_of(scene_, collider.node);
        if (!collider.mesh) {
            const Mat4 scaled = builder_.to_space_of(holder, collider.node);
            Mat4 transform = scaled;
            const Vec3 scale = take_scale(collider, transform);
            frame.correction = inverse_or_identity(Mat3(scaled)) * Mat4(Mat3(transform));
            return primitive_shape(collider, scale);
        }
        const Mesh& mesh = scene_.meshes[*collider.mesh];
        const Terrain* terrain = terrain_with(mesh, object);
        // A height map has square cells and no holes.
        if (terrain && !terrain->holes && terrain->size.x == terrain->size.z) {
            const HeightMapShape heights = height_map_shape(builder_.project, *terrain->heights, mesh);
            frame.correction = heights.placement;
            return heights.shape;
        }
        const bool is_convex = collider.shape == Collider::Shape::convex;
        const bool must_be_convex = plan_[plan_.body_of(collider)].is_simulated();
        if (must_be_convex && !is_convex)
            builder_.inform(Code::approximated, object,
                            "a mesh collider on a moving body is made convex, as Unity asks too");
        return mesh_shape(builder_.project, mesh, is_convex || must_be_convex);
    }

    void add_collider(const Collider& collider) {
        const NodeIndex object = owner_of(scene_, collider.node);
        const NodeIndex body = plan_.body_of(collider);
        const NodeIndex owner = body == no_node ? object : body;
        const TreeIndex holder = plan_[owner]
                                     .find(body != no_node       ? Part::Kind::body
                                           : collider.is_trigger ? Part::Kind::area
                                                                 : Part::Kind::static_body)
                                     ->tree_node;
        colliders_[holder].push_back(&collider);

        const Node& helper = scene_.nodes[collider.node];
        const bool is_own = owner == object && helper.object != no_object_number;
        TreeNode node{.object = helper.object,
                      .role = Role::shape,
                      .type = "CollisionShape3D",
                      .wanted_name = is_own ? "CollisionShape3D" : helper.name,
                      .switched_off = Properties().set("disabled", true, false)};
        Frame frame{collider.node};
        node.properties.set("shape", shape_of(collider, holder, frame)).set("disabled", !collider.is_enabled, false);
        const TreeIndex shape = builder_.add(holder, std::move(node), frame);

        // Godot counts only a body's own children, so the shape must follow its object from there.
        for (NodeIndex above = object; above != owner && collider.is_enabled; above = scene_.nodes[above].parent)
            builder_.bind_switch(above, {shape, "disabled", false, true});
        if (plan_.can_move_apart(owner, object)) builder_.add_follower(builder_.node_of(object), shape);
    }

    Builder& builder_;
    const Scene& scene_;
    const Plan& plan_;
    /// By the body or area that holds them.
    std::map<TreeIndex, std::vector<const Collider*>> colliders_;
};

} // namespace

void add_physics(Builder& builder) {
    if (!builder.scene.is_flat) PhysicsAdder(builder).add();
}

} // namespace unprefab::godot
