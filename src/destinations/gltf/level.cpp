#include "destinations/gltf/level.hpp"

#include "destinations/gltf/level_json.hpp"
#include "scene/instances.hpp"
#include "scene/node_tree.hpp"
#include "scene/repair.hpp"

#include <algorithm>

namespace unprefab {
namespace {

constexpr std::string_view body_extension = "OMI_physics_body";

/// The items of an array, each stored once.
class JsonTable {
public:
    size_t add(const std::string& item) {
        const auto [entry, is_new] = indices_.try_emplace(item, indices_.size());
        if (is_new) items_.raw(item);
        return entry->second;
    }

    void write(GltfDocument& document, std::string_view extension, std::string_view key) const {
        if (!items_.empty())
            document.extensions()
                .key(document.use(extension))
                .begin_object()
                .key(key)
                .begin_array()
                .raw(items_.text())
                .end_array()
                .end_object();
    }

private:
    std::map<std::string, size_t> indices_;
    JsonWriter items_;
};

void write_physics(GltfDocument& document, const Scene& scene, NodeAdditions& additions) {
    JsonTable shapes;
    JsonTable materials;
    const auto begin = [&](NodeIndex node, std::string_view role) -> JsonWriter& {
        return additions.members[node].extensions.key(document.use(body_extension)).begin_object().key(role);
    };
    for (const Collider& collider : scene.colliders) {
        JsonWriter& json = begin(collider.node, collider.is_trigger ? "trigger" : "collider").begin_object();
        json.member("shape", shapes.add(shape_json(collider, std::to_string(collider.mesh.value_or(0)))));
        if (collider.material && !collider.is_trigger)
            json.member("physicsMaterial", materials.add(physics_material_json(*collider.material)));
        json.end_object().end_object();
    }
    for (const Body& body : scene.bodies)
        if (!additions.members.contains(body.node)) begin(body.node, "motion").raw(motion_json(body)).end_object();
    shapes.write(document, "OMI_physics_shape", "shapes");
    materials.write(document, body_extension, "physicsMaterials");
}

std::string placed_json(const PlacedMesh& placed, const NodeNumbers& numbers) {
    JsonWriter json;
    json.begin_object().member("node", numbers[placed.node]).member("mesh", placed.mesh);
    if (placed.skin) json.member("skin", *placed.skin);
    if (placed.is_shadow_only) json.member("shadow_only", true);
    return json.end_object().take();
}

/// MSFT_lod swaps a node and all below it for another, which no scene lists. Returns that node's number.
NodeIndex add_level_node(const Scene& scene, const LodGroup& group, size_t level, std::span<const Mat4> worlds,
                         NodeAdditions& additions) {
    const Node& original = scene.nodes[group.node];
    const NodeIndex top = additions.first_loose_number + additions.loose_nodes.size();
    additions.loose_nodes.push_back(
        {.name = original.name + " LOD" + std::to_string(level), .local = original.local, .is_helper = true});
    for (const PlacedMesh& renderer : group.levels[level].renderers) {
        if (renderer.is_shadow_only) continue;
        const Mat4 relative = glm::inverse(worlds[group.node]) * worlds[renderer.node];
        const bool is_placed = renderer.node != group.node && std::isnormal(glm::determinant(relative));
        additions.loose_nodes.push_back({.name = scene.nodes[renderer.node].name,
                                         .parent = top,
                                         .local = is_placed ? Transform::of(relative) : Transform(),
                                         .is_helper = true,
                                         .mesh = renderer.mesh,
                                         .skin = renderer.skin});
        repair(additions.loose_nodes.back().local);
    }
    return top;
}

void write_lod_groups(GltfDocument& document, const Scene& scene, const NodeNumbers& numbers,
                      NodeAdditions& additions) {
    const std::vector<Mat4> worlds = world_matrices(scene);
    for (const LodGroup& group : scene.lod_groups) {
        NodeAdditions::Members& members = additions.members[group.node];
        members.unity.key("lod_group").raw(lod_group_json(group, [&](const PlacedMesh& placed) {
            return placed_json(placed, numbers);
        }));
        if (group.levels.size() < 2) continue;
        members.extensions.key(document.use("MSFT_lod")).begin_object().key("ids").begin_array();
        for (size_t level = 1; level < group.levels.size(); ++level)
            members.extensions.value(add_level_node(scene, group, level, worlds, additions));
        members.extensions.end_array().end_object();
        members.extras.key("MSFT_screencoverage").begin_array();
        for (const LodGroup::Level& level : group.levels) members.extras.value(level.screen_height);
        members.extras.end_array();
    }
}

void write_instances(GltfDocument& document, const Instances& instances, JsonWriter& extensions) {
    std::vector<Vec3> positions;
    std::vector<Vec4> rotations;
    std::vector<Vec3> scales;
    for (const auto& [position, rotation, scale] : instances.transforms) {
        positions.push_back(position);
        rotations.emplace_back(rotation.x, rotation.y, rotation.z, rotation.w);
        scales.push_back(scale);
    }
    const auto add = [&](Bytes data, std::string_view type) {
        return document.add_accessor(std::move(data), ComponentType::f32, type, instances.transforms.size());
    };
    extensions.key(document.use("EXT_mesh_gpu_instancing")).begin_object().key("attributes").begin_object();
    extensions.member("TRANSLATION", add(owned(std::move(positions)), "VEC3"));
    extensions.member("ROTATION", add(owned(std::move(rotations)), "VEC4"));
    extensions.member("SCALE", add(owned(std::move(scales)), "VEC3")).end_object().end_object();
}

} // namespace

NodeAdditions write_level(GltfDocument& document, GltfMaterials& materials, const Scene& scene,
                          const NodeNumbers& numbers) {
    NodeAdditions additions{.first_loose_number =
                                static_cast<NodeIndex>(std::ranges::count(scene.nodes, true, &Node::is_written))};
    write_physics(document, scene, additions);
    if (!scene.lod_groups.empty()) write_lod_groups(document, scene, numbers, additions);
    for (const PlacedMesh& caster : scene.shadow_casters)
        additions.members[caster.node].unity.key("shadow_caster").raw(placed_json(caster, numbers));
    for (NodeIndex i = 0; i < scene.nodes.size(); ++i) {
        const Node& node = scene.nodes[i];
        if (node.instances && !node.instances->transforms.empty())
            write_instances(document, *node.instances, additions.members[i].extensions);
    }
    for (const ParticleSystem& system : scene.particle_systems)
        if (system.renderer)
            additions.members[system.node].unity.member("material", materials.add(*system.renderer->material));
    return additions;
}

} // namespace unprefab
