#include "destinations/godot/nodes/lightmaps.hpp"

#include "destinations/godot/resources/imports.hpp"
#include "scene/node_tree.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

/// Forward+ and Mobile draw no more at a time.
constexpr size_t most_lightmaps_in_view = 8;

/// By lightmap.
std::map<uint32_t, std::vector<const LightmapUse*>> lightmap_users(const Builder& builder) {
    std::map<uint32_t, std::vector<const LightmapUse*>> users;
    for (const LightmapUse& use : builder.scene.lightmap_uses)
        if (builder.part_at(use.node, Part::Kind::mesh).tree_node != no_tree_node) users[use.lightmap].push_back(&use);
    return users;
}

/// Around the meshes, in the scene's space.
Variant bounds_of(const Builder& builder, std::span<const LightmapUse* const> uses) {
    Vec3 low(std::numeric_limits<float>::max());
    Vec3 high = -low;
    std::map<const Geometry*, float> radii;
    for (const LightmapUse* use : uses) {
        const Geometry& geometry = *builder.scene.meshes[builder.scene.nodes[use->node].mesh.value_or(0)].geometry;
        const auto [radius, is_new] = radii.try_emplace(&geometry, 0.0F);
        for (size_t i = 0; is_new && i < geometry.positions.size(); ++i)
            radius->second = std::max(radius->second, glm::length(geometry.positions[i]));
        const Mat4 world = world_matrix(builder.scene, use->node);
        const float reach =
            radius->second * std::max({glm::length(world[0]), glm::length(world[1]), glm::length(world[2])});
        low = glm::min(low, Vec3(world[3]) - reach);
        high = glm::max(high, Vec3(world[3]) + reach);
    }
    return Variant::box(low, high);
}

/// Godot culls a lightmap by the bounds of its probes, and keeps those only if there is a probe.
Variant one_probe(Variant bounds) {
    constexpr size_t harmonics = 9;
    return Variant::dictionary({{"baked_exposure", 1.0F},
                                {"bounds", std::move(bounds)},
                                {"bsp", Variant::literal("PackedInt32Array()")},
                                {"interior", false},
                                {"lightprobe_hash", 0},
                                {"points", Variant::numbers("PackedVector3Array", {0, 0, 0})},
                                {"sh", Variant::numbers("PackedColorArray", std::array<float, 4 * harmonics>{})},
                                {"tetrahedra", Variant::literal("PackedInt32Array()")}});
}

void set_reflection_probe(Builder& builder, const Part& part) {
    constexpr int no_ambient_light = 0;
    const ReflectionProbe& probe = builder.scene.reflection_probes[part.index];
    builder.properties(part.tree_node)
        .set("intensity", probe.intensity, 1.0F)
        .set("blend_distance", probe.blend_distance, 1.0F)
        .set("size", glm::max(glm::abs(probe.size), 0.1F), Vec3(20))
        .set("origin_offset", -probe.offset, Vec3(0))
        .set("box_projection", probe.has_box_projection, false)
        .set("ambient_mode", no_ambient_light);
    builder.report(probe.mode == ReflectionProbe::Mode::baked ? Level::info : Level::warning, Code::approximated,
                   part.node, "a reflection probe shows what Godot renders from there, once");
}

} // namespace

void add_lightmaps(Builder& builder) {
    builder.for_each_part(Part::Kind::probe, [&](NodeIndex, const Part& part) { set_reflection_probe(builder, part); });
    const size_t count = lightmap_users(builder).size();
    for (size_t i = 0; i < count; ++i) builder.add(0, {.type = "LightmapGI", .wanted_name = "LightmapGI"});
    if (count > most_lightmaps_in_view)
        builder.warn(
            Code::limit_exceeded, no_node,
            fmt::format("Godot's Forward+ and Mobile renderers show at most {} of the scene's {} lightmaps at a time",
                        most_lightmaps_in_view, count));
    if (std::ranges::any_of(builder.scene.lightmaps,
                            [](const Lightmap& map) { return map.directions || map.shadow_mask; }))
        builder.inform(Code::approximated, no_node,
                       "the directions and shadow masks of lightmaps lie in lighting/, and are not applied");
}

void set_lightmaps(Builder& builder) {
    const std::vector<TreeIndex>& tops = builder.tree.nodes.front().children;
    auto holder =
        std::ranges::find_if(tops, [&](TreeIndex node) { return builder.tree.nodes[node].type == "LightmapGI"; });
    for (const auto& [lightmap, uses] : lightmap_users(builder)) {
        std::vector<Variant> users;
        for (const LightmapUse* use : uses)
            users.insert(
                users.end(),
                {Variant::node_path(builder.tree.path(*holder, builder.part_at(use->node, Part::Kind::mesh).tree_node)),
                 Variant::numbers("Rect2", {use->offset.x, use->offset.y, use->scale.x, use->scale.y}), 0, -1});
        const ResourcePtr image =
            imported_image(builder.project, builder.scene.lightmaps[lightmap].color, ImageUse::lightmap);
        builder.properties(*holder++).set(
            "light_data",
            embedded_resource("LightmapGIData", Properties()
                                                    .set("lightmap_textures", Variant::array({image}))
                                                    .set("user_data", Variant::array(users))
                                                    .set("probe_data", one_probe(bounds_of(builder, uses)))));
    }
}

} // namespace unprefab::godot
