#include "convert/physics.hpp"

#include "convert/mesh/probuilder.hpp"
#include "convert/primitive_colliders.hpp"
#include "convert/safe_numbers.hpp"
#include "convert/source_asset.hpp"
#include "convert/terrain/forest.hpp"
#include "convert/terrain/terrain.hpp"
#include "formats/value_math.hpp"
#include "scene/physics.hpp"
#include "scene/rigid_bodies.hpp"

#include <algorithm>
#include <glm/trigonometric.hpp>

namespace unprefab {
namespace {

constexpr float largest_quantity = 1e12F;
constexpr std::string_view colliders_total = "colliders";

bool is_collider(ClassId id) {
    using enum ClassId;
    constexpr ClassId colliders[] = {box_collider,         sphere_collider, capsule_collider,
                                     character_controller, mesh_collider,   terrain_collider};
    return std::ranges::count(colliders, id) != 0;
}

bool needs_mesh(ClassId id) {
    return id == ClassId::mesh_collider || id == ClassId::terrain_collider;
}

PhysicsMaterial read_material(Value fields) {
    const auto either = [&](std::string_view old_name, std::string_view name) {
        return fields[old_name].or_else(fields[name]);
    };
    const auto combine = [](Value field) { return static_cast<PhysicsMaterial::Combine>(field.integer() & 3); };
    return {bounded(either("staticFriction", "m_StaticFriction"), 0.6F, 0, largest_quantity),
            bounded(either("dynamicFriction", "m_DynamicFriction"), 0.6F, 0, largest_quantity),
            bounded(either("bounciness", "m_Bounciness"), 0, 0, 1),
            combine(either("frictionCombine", "m_FrictionCombine")),
            combine(either("bounceCombine", "m_BounceCombine"))};
}

class PhysicsConverter {
public:
    explicit PhysicsConverter(SceneBuilder& builder) : builder_(builder), hierarchy_(builder.hierarchy) {}

    void add_body(const Component& component) {
        const Value fields = component.fields;
        Body body{.node = component.owner,
                  .is_kinematic = fields["m_IsKinematic"].flag(),
                  .mass = bounded(fields["m_Mass"], 1, 1e-7F, largest_quantity),
                  .has_gravity = fields["m_UseGravity"].flag(true),
                  .linear_damping =
                      bounded(fields["m_Drag"].or_else(fields["m_LinearDamping"]), 0, 0, largest_quantity),
                  .angular_damping =
                      bounded(fields["m_AngularDrag"].or_else(fields["m_AngularDamping"]), 0, 0, largest_quantity)};
        const Vec3 center = vec3_of(fields["m_CenterOfMass"]);
        if (!fields["m_ImplicitCom"].flag(true) && is_finite(center)) body.center_of_mass = builder_.mirror(center);
        body.world_rotation = glm::normalize(builder_.mirror(pose_of(builder_, component.owner).rotation));
        const int64_t frozen = fields["m_Constraints"].integer();
        for (int axis = 0; axis < 3; ++axis) {
            body.frozen_position[axis] = (frozen >> (1 + axis) & 1) != 0;
            body.frozen_rotation[axis] = (frozen >> (4 + axis) & 1) != 0;
        }
        body.has_continuous_detection = fields["m_CollisionDetection"].flag();
        body.object = component.entry;
        builder_.scene.bodies.push_back(body);
    }

    /// False, with a report line, if it has no shape. Throws Error.
    bool add_collider(const Component& component) {
        Collider collider{.is_trigger = component.fields["m_IsTrigger"].flag(), .is_enabled = component.is_enabled()};
        if (component.class_id == ClassId::character_controller)
            collider.slope_limit = glm::radians(bounded(component.fields["m_SlopeLimit"], 45, 0, 180));
        const bool has_mesh = needs_mesh(component.class_id);
        const std::string name = fmt::format("{} collider", hierarchy_[component.owner].name);
        if (!(has_mesh ? place_mesh(component, name, collider) : place_primitive(component, name, collider))) {
            builder_.inform(Code::not_converted, component.owner,
                            has_mesh ? "a collider has no triangles" : "a collider has no size");
            return false;
        }
        builder_.scene.nodes[collider.node].object = component.entry;
        builder_.attempt(component.owner, [&] { collider.material = material_of(component); });
        builder_.scene.colliders.push_back(collider);
        if (component.fields["m_EnableTreeColliders"].or_else(component.fields["m_CreateTreeColliders"]).flag())
            builder_.attempt(component.owner, [&] { add_forest(component, collider); });
        return true;
    }

private:
    /// The trees' colliders hang below the ground's, and have its material.
    void add_forest(const Component& component, const Collider& ground) {
        const Library& library = builder_.context.library;
        const std::optional<ObjectKey> key = hierarchy_.asset_at(component, component.fields["m_TerrainData"]);
        if (!key) return;
        const Object data = library.read(*key);
        for (const Grove& grove : read_forest(data.fields).groves) {
            builder_.attempt(component.owner, [&] {
                if (const std::optional<ObjectKey> prefab = library.resolve(*key->asset, grove.prefab))
                    add_grove(grove, load_plant(library, builder_.context.prefabs, *prefab), ground);
            });
        }
    }

    void add_grove(const Grove& grove, const Hierarchy& tree, const Collider& ground) {
        const ObjectIndex terrain = builder_.scene.nodes[ground.node].parent;
        const Root root{RootKind::prefab, tree.asset().source, std::string(tree[0].name)};
        const SceneBuilder parts(builder_.context, root, tree);
        // Of the root's transform only the scale counts.
        const Mat4 to_root = Transform{.scale = tree[0].local.scale}.matrix() * glm::inverse(parts.world(0));
        const Quat unturn = glm::conjugate(pose_of(parts, 0).rotation);
        const std::string name = fmt::format("{} collider", root.name);
        const std::vector<Transform> transforms = grove.transforms(tree[0].find(ClassId::lod_group) != nullptr);
        for (const GameObject& object : tree.objects()) {
            for (const Component& part : object.components) {
                if (!is_collider(part.class_id) || !part.is_enabled() || !parts.is_active(part.owner)) continue;
                if (needs_mesh(part.class_id)) {
                    builder_.inform(Code::not_converted, terrain,
                                    "a terrain ignores its trees' mesh colliders, as in Unity");
                    continue;
                }
                const WorldPose own = pose_of(parts, part.owner);
                for (const Transform& transform : transforms)
                    add_tree_collider(
                        part, {transform.matrix() * to_root * own.matrix, transform.rotation * unturn * own.rotation},
                        name, ground);
            }
        }
    }

    /// `pose` is relative to the terrain's corner.
    void add_tree_collider(const Component& part, const WorldPose& pose, const std::string& name,
                           const Collider& ground) {
        Collider collider{.is_trigger = part.fields["m_IsTrigger"].flag(),
                          .material = ground.material,
                          .is_enabled = ground.is_enabled};
        const std::optional<Transform> shape = fit_primitive(part, pose, collider);
        builder_.context.report.count(colliders_total, shape.has_value());
        if (!shape)
            return builder_.inform(Code::not_converted, builder_.scene.nodes[ground.node].parent,
                                   "a tree's collider has no size");
        collider.node = builder_.add_helper(ground.node, name);
        builder_.scene.nodes[collider.node].local = builder_.mirror(*shape);
        builder_.scene.colliders.push_back(collider);
    }

    bool place_primitive(const Component& component, const std::string& name, Collider& collider) {
        const std::optional<Transform> shape = fit_primitive(component, pose_of(builder_, component.owner), collider);
        if (!shape) return false;
        collider.node = add_unscaled_helper(builder_, component.owner, name, vec3_of(component.fields["m_Center"]),
                                            shape->rotation);
        return true;
    }

    bool place_mesh(const Component& component, const std::string& name, Collider& collider) {
        const bool is_terrain = component.class_id == ClassId::terrain_collider;
        const std::optional<ObjectKey> key =
            hierarchy_.asset_at(component, component.fields[is_terrain ? "m_TerrainData" : "m_Mesh"]);
        std::shared_ptr<const Geometry> geometry = is_terrain ? nullptr : probuilder_geometry(component.owner);
        if (!geometry && key)
            geometry = is_terrain ? terrain_geometry(builder_.context, *key)
                                  : geometry_of(convert_mesh(builder_.context, *key));
        collider.shape = component.fields["m_Convex"].flag() ? Collider::Shape::convex : Collider::Shape::trimesh;
        if (geometry)
            collider.mesh =
                shape_mesh(geometry, hierarchy_[component.owner].name,
                           key && !probuilder_script(hierarchy_[component.owner]) ? source_asset(*key) : SourceAsset());
        if (!collider.mesh) return false;
        const std::optional<Transform> local = is_terrain ? terrain_placement(builder_, component.owner) : std::nullopt;
        collider.node = builder_.add_helper(component.owner, name);
        builder_.scene.nodes[collider.node].local = local.value_or(Transform());
        return true;
    }

    /// ProBuilder gives the collider the mesh that it draws.
    std::shared_ptr<const Geometry> probuilder_geometry(ObjectIndex object) const {
        const Component* script = probuilder_script(hierarchy_[object]);
        if (!script) return nullptr;
        const std::optional<uint32_t> drawn = builder_.scene.nodes[object].mesh;
        return drawn ? builder_.scene.meshes[*drawn].geometry : geometry_of(convert_probuilder_mesh(builder_, *script));
    }

    std::optional<uint32_t> shape_mesh(const std::shared_ptr<const Geometry>& geometry, std::string_view name,
                                       const SourceAsset& source) {
        const auto [entry, is_new] = shape_meshes_.try_emplace(geometry);
        if (!is_new) return entry->second;
        Mesh mesh{
            .name = fmt::format("{} collider", name), .geometry = geometry, .is_shape_only = true, .source = source};
        for (uint32_t i = 0; i < geometry->submeshes.size(); ++i)
            if (geometry->submeshes[i].topology == Topology::triangles && !geometry->submeshes[i].indices.empty())
                mesh.primitives.push_back({i});
        if (mesh.primitives.empty()) return std::nullopt;
        builder_.scene.meshes.push_back(std::move(mesh));
        return entry->second = builder_.scene.meshes.size() - 1;
    }

    std::optional<PhysicsMaterial> material_of(const Component& component) {
        const std::optional<ObjectKey> key = hierarchy_.asset_at(component, component.fields["m_Material"]);
        if (!key) return std::nullopt;
        if (!materials_.contains(*key))
            materials_.emplace(*key, read_material(builder_.context.library.read(*key).fields));
        return materials_.at(*key);
    }

    SceneBuilder& builder_;

    const Hierarchy& hierarchy_;
    std::map<std::shared_ptr<const Geometry>, std::optional<uint32_t>> shape_meshes_;
    std::map<ObjectKey, PhysicsMaterial> materials_;
};

/// Empty when it takes part.
std::string_view why_left_out(const SceneBuilder& builder, const Component& component) {
    if (!builder.context.settings.colliders)
        return "colliders and rigid bodies were left out, as --no-colliders or the format asks";
    // Hiding a node does not stop it from colliding.
    if (!builder.context.settings.disabled_colliders &&
        (!builder.is_active(component.owner) || !component.is_enabled()))
        return "a collider or rigid body that is switched off was left out";
    return {};
}

} // namespace

void convert_physics(SceneBuilder& builder) {
    PhysicsConverter converter(builder);
    for (const GameObject& object : builder.hierarchy.objects()) {
        for (const Component& component : object.components) {
            const bool is_body = component.class_id == ClassId::rigidbody;
            if (!(is_body || is_collider(component.class_id)) || !builder.is_converted(component.owner) ||
                !component.fields)
                continue;
            bool is_converted = false;
            if (const std::string_view cause = why_left_out(builder, component); !cause.empty())
                builder.inform(Code::not_converted, component.owner, std::string(cause));
            else if (is_body)
                converter.add_body(component);
            else
                builder.attempt(component.owner, [&] { is_converted = converter.add_collider(component); });
            if (!is_body) builder.context.report.count(colliders_total, is_converted);
        }
    }
    derive_centers_of_mass(builder.scene);
}

} // namespace unprefab
