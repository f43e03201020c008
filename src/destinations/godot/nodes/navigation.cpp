#include "destinations/godot/nodes/navigation.hpp"

#include "scene/node_tree.hpp"

namespace unprefab::godot {
namespace {

void set_obstacle(const NavigationAid& aid, Properties& properties) {
    const Vec3 half = aid.size / 2.0F;
    properties.set("height", aid.size.y, 1.0F).set("radius", aid.is_box ? 0 : half.x, 0.0F);
    if (aid.is_box)
        properties.set("vertices", Variant::numbers("PackedVector3Array", {-half.x, 0, -half.z, half.x, 0, -half.z,
                                                                           half.x, 0, half.z, -half.x, 0, half.z}));
    properties.set("affect_navigation_mesh", aid.carves && aid.is_enabled, false)
        .set("avoidance_enabled", aid.is_enabled, true);
}

} // namespace

void add_navigation(Builder& builder) {
    // In the order of NavigationAid::Kind.
    constexpr std::string_view classes[] = {"NavigationAgent3D", "NavigationObstacle3D", "NavigationLink3D"};
    for (const NavigationAid& aid : builder.scene.navigation_aids) {
        if (!builder.scene.nodes[aid.node].is_written) continue;
        if (builder.scene.is_flat) {
            builder.warn(Code::not_converted, aid.node, "a navigation component in a 2D scene came over as data");
            continue;
        }
        const std::string_view type = classes[static_cast<int>(aid.kind)];
        TreeNode node{builder.scene.nodes[aid.node].object, Role::part, type, std::string(type)};
        const TreeIndex parent = builder.node_of(owner_of(builder.scene, aid.node));
        if (aid.kind == NavigationAid::Kind::agent) {
            node.properties.set("target_desired_distance", std::max(aid.stopping_distance, 0.1F), 1.0F)
                .set("height", aid.size.y, 1.0F)
                .set("radius", aid.size.x / 2, 0.5F)
                .set("max_speed", aid.speed, 10.0F);
            builder.add(parent, std::move(node));
            continue;
        }
        if (aid.kind == NavigationAid::Kind::obstacle)
            set_obstacle(aid, node.properties);
        else
            node.properties.set("enabled", aid.is_enabled, true)
                .set("bidirectional", aid.is_two_way, true)
                .set("start_position", rounded(aid.start), Vec3(0))
                .set("end_position", rounded(aid.end), Vec3(0));
        builder.add(parent, std::move(node), {aid.node});
    }
}

} // namespace unprefab::godot
