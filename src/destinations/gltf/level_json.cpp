#include "destinations/gltf/level_json.hpp"

#include "base/json_writer.hpp"

namespace unprefab {

std::string shape_json(const Collider& collider, std::string_view mesh) {
    constexpr std::string_view names[] = {"box", "sphere", "capsule", "convex", "trimesh"};
    const std::string_view type = names[static_cast<int>(collider.shape)];
    JsonWriter json;
    json.begin_object().member("type", type).key(type).begin_object();
    if (collider.mesh)
        json.key("mesh").raw(mesh);
    else if (collider.shape == Collider::Shape::box)
        json.member("size", collider.size);
    else
        json.member("radius", collider.radius);
    // One radius and the full height are what Godot 4 reads; later drafts of the extension measure between the caps.
    if (collider.shape == Collider::Shape::capsule) json.member("height", collider.height);
    return json.end_object().end_object().take();
}

std::string physics_material_json(const PhysicsMaterial& material) {
    constexpr std::string_view combines[] = {"average", "multiply", "minimum", "maximum"};
    JsonWriter json;
    json.begin_object()
        .member("staticFriction", material.static_friction)
        .member("dynamicFriction", material.dynamic_friction);
    json.member("restitution", material.restitution)
        .member("frictionCombine", combines[static_cast<int>(material.friction_combine)]);
    return json.member("restitutionCombine", combines[static_cast<int>(material.restitution_combine)])
        .end_object()
        .take();
}

std::string motion_json(const Body& body) {
    JsonWriter json;
    json.begin_object().member("type", body.is_kinematic ? "kinematic" : "dynamic").member("mass", body.mass);
    if (!body.has_gravity) json.member("gravityFactor", 0);
    if (body.center_of_mass) json.member("centerOfMass", *body.center_of_mass);
    json.key("extras")
        .begin_object()
        .member("linearDamping", body.linear_damping)
        .member("angularDamping", body.angular_damping);
    return json.end_object().end_object().take();
}

std::string lod_group_json(const LodGroup& group, const std::function<std::string(const PlacedMesh&)>& renderer_json) {
    constexpr std::string_view fades[] = {"none", "cross-fade", "speed-tree"};
    JsonWriter json;
    json.begin_object()
        .member("center", group.center)
        .member("size", group.size)
        .member("fade", fades[static_cast<int>(group.fade)]);
    json.member("animates_fade", group.animates_fade).key("levels").begin_array();
    for (const LodGroup::Level& level : group.levels) {
        json.begin_object()
            .member("screen_height", level.screen_height)
            .member("fade_width", level.fade_width)
            .key("renderers")
            .begin_array();
        for (const PlacedMesh& renderer : level.renderers) json.raw(renderer_json(renderer));
        json.end_array().end_object();
    }
    return json.end_array().end_object().take();
}

} // namespace unprefab
