#include "writers/entities.hpp"

#include "formats/json_copy.hpp"
#include "formats/json_reader.hpp"
#include "scene/instances.hpp"
#include "scene/material.hpp"
#include "scene/passes.hpp"
#include "scene/permanent_id.hpp"
#include "scene/repair.hpp"
#include "writers/gltf/gltf.hpp"
#include "writers/gltf/viewpoints.hpp"
#include "writers/level_json.hpp"

#include <algorithm>
#include <map>

namespace unprefab {
namespace {

/// Members of a node's extras that make it an entity, and that entity's type. The other members go to all its entities.
constexpr std::pair<std::string_view, std::string_view> data_entities[] = {
    {"components", "script"}, {"audio", "audio"}, {"particles", "particles"}, {"terrain", "terrain"}};

class EntityWriter {
public:
    EntityWriter(const Scene& scene, const StoreMesh& store_mesh)
        : scene_(scene), store_mesh_(store_mesh), worlds_(world_matrices(scene)), hidden_(hidden_nodes(scene)) {}

    std::string write() {
        add_lod_groups();
        if (scene_.physics) add_physics(*scene_.physics);
        for (const PlacedMesh& caster : scene_.shadow_casters)
            add(caster.node, "shadow").member("mesh", mesh_file(caster));
        for (NodeIndex index = 0; index < scene_.nodes.size(); ++index)
            if (scene_.nodes[index].is_written) write_node(index);
        JsonWriter json;
        json.begin_object().member("format", 1).member("name", scene_.name).raw(scene_.extras.text());
        return json.key("entities").begin_array().raw(entities_.text()).end_array().end_object().take() + "\n";
    }

private:
    /// Members of a further entity at that node.
    JsonWriter& add(NodeIndex node, std::string_view type) {
        return pending_[node].emplace_back().member("type", type);
    }

    /// A helper node speaks for the GameObject above it.
    NodeIndex object_of(NodeIndex node) const {
        while (scene_.nodes[node].id == PermanentId{} && scene_.nodes[node].parent != no_node)
            node = scene_.nodes[node].parent;
        return node;
    }

    std::string path_of(NodeIndex node) const {
        std::string path = scene_.nodes[node].name;
        while ((node = scene_.nodes[node].parent) != no_node) path.insert(0, scene_.nodes[node].name + "/");
        return path;
    }

    /// The joints come along, posed, relative to the entity.
    void add_skeleton(Scene& lone, const Skin& skin, NodeIndex entity) const {
        std::map<NodeIndex, NodeIndex> copies;
        for (const NodeIndex joint : skin.joints) copies[joint] = no_node;
        for (auto& [joint, copy] : copies) {
            NodeIndex above = scene_.nodes[joint].parent;
            while (above != no_node && !copies.contains(above)) above = scene_.nodes[above].parent;
            const Mat4 relative = glm::inverse(worlds_[above == no_node ? entity : above]) * worlds_[joint];
            Transform local = std::isnormal(glm::determinant(relative)) ? Transform::of(relative) : Transform();
            repair(local);
            copy = static_cast<NodeIndex>(lone.nodes.size());
            lone.nodes.push_back(
                {.name = scene_.nodes[joint].name, .parent = above == no_node ? 0 : copies[above], .local = local});
        }
        lone.skins.push_back({.inverse_bind_matrices = skin.inverse_bind_matrices});
        for (const NodeIndex joint : skin.joints) lone.skins.back().joints.push_back(copies[joint]);
        lone.nodes.front().skin = 0;
    }

    const std::string& mesh_file(const PlacedMesh& placed) {
        std::string& file = mesh_files_[{placed.mesh, placed.skin}];
        if (!file.empty()) return file;
        const Mesh& mesh = scene_.meshes[placed.mesh];
        Scene lone{.name = mesh.name, .nodes = {{.name = mesh.name, .mesh = 0}}, .meshes = {mesh}};
        if (placed.skin) add_skeleton(lone, scene_.skins[*placed.skin], placed.node);
        return file = store_mesh_(mesh.name, glb_of(lone, entity_mesh_folder));
    }

    void add_lod_groups() {
        for (const auto& group : scene_.lod_groups) {
            const auto renderer_json = [&](const PlacedMesh& placed) {
                JsonWriter json;
                json.begin_object()
                    .member("id", text_of(scene_.nodes[object_of(placed.node)].id))
                    .member("mesh", mesh_file(placed));
                if (placed.is_shadow_only) json.member("shadow_only", true);
                write_placement(json, worlds_[placed.node]);
                return json.end_object().take();
            };
            const std::string levels = lod_group_json(*group, renderer_json);
            add(group->node, "lod_group").key("lod_group").raw(levels);
            for (const PlacedMesh& nearest : group->levels.front().renderers) lod_groups_[nearest.node] = group->node;
        }
    }

    void add_physics(const Physics& physics) {
        std::vector<bool> is_body(scene_.nodes.size());
        for (const Body& body : physics.bodies) {
            add(body.node, "body").key("motion").raw(motion_json(body));
            is_body[body.node] = true;
        }
        for (const Collider& collider : physics.colliders) {
            const std::string mesh =
                collider.mesh ? JsonWriter().value(mesh_file({collider.node, *collider.mesh})).take() : "";
            JsonWriter& json = add(collider.node, "collider")
                                   .member("trigger", collider.is_trigger)
                                   .key("shape")
                                   .raw(shape_json(collider, mesh));
            if (collider.material) json.key("material").raw(physics_material_json(*collider.material));
            NodeIndex body = collider.node;
            while (body != no_node && !is_body[body]) body = scene_.nodes[body].parent;
            if (body != no_node) json.member("body", text_of(scene_.nodes[body].id));
        }
    }

    void add_model(NodeIndex index) {
        const Node& node = scene_.nodes[index];
        JsonWriter& json = add(index, "model").member("mesh", mesh_file({index, *node.mesh, node.skin}));
        if (!node.morph_weights.empty()) json.key("morph_weights").array(node.morph_weights);
        if (const auto group = lod_groups_.find(index); group != lod_groups_.end())
            json.member("in_lod_group", text_of(scene_.nodes[group->second].id));
        if (!node.instances) return;
        json.key("instances").begin_array();
        for (const Transform& place : node.instances->places) {
            write_placement(json.begin_object(), worlds_[index] * place.matrix());
            json.end_object();
        }
        json.end_array();
    }

    static void write_placement(JsonWriter& json, const Mat4& world) {
        const Transform place = Transform::of(world);
        json.member("position", place.position).member("rotation", place.rotation).member("scale", place.scale);
        if (!has_no_shear(world)) json.key("matrix").array(std::span(&world[0].x, 16));
    }

    /// Adds the entities that the extras make, and returns the other members. Those of their `light` go to `of_light`.
    std::string take_data_entities(NodeIndex index, JsonWriter& of_light) {
        const Node& node = scene_.nodes[index];
        if (node.extras.empty()) return {};
        Arena arena;
        JsonWriter others;
        for (const Value member : read_json("{" + node.extras.text() + "}", arena)) {
            if (node.light && member.key() == "light") {
                for (const Value setting : member) copy_json(of_light.key(setting.key()), setting);
                continue;
            }
            if (member.key() == "entity") {
                copy_json(add(index, member["type"].text()).key("data"), member["data"]);
                continue;
            }
            const auto* entity =
                std::ranges::find(data_entities, member.key(), &std::pair<std::string_view, std::string_view>::first);
            JsonWriter& json = entity == std::end(data_entities) ? others : add(index, entity->second);
            copy_json(json.key(member.key()), member);
            if (!node.effect_material || &json == &others) continue;
            json.key("material")
                .begin_object()
                .member("name", node.effect_material->name)
                .member("color", node.effect_material->base_color);
            if (const TextureUse& map = node.effect_material->base_color_map) json.member("texture", map.image->path);
            json.end_object();
        }
        return others.take();
    }

    void write_node(NodeIndex index) {
        const Node& node = scene_.nodes[index];
        if (node.mesh) add_model(index);

        if (node.camera) write_camera(add(index, "camera").key("camera"), scene_.cameras[*node.camera]);
        JsonWriter of_light;
        const std::string shared = take_data_entities(index, of_light);
        if (node.light) write_light(add(index, "light").key("light"), scene_.lights[*node.light], of_light.text());
        // An empty object may well be a marker, such as a spawn point.
        if (!pending_.contains(index) && (!node.is_helper || !shared.empty())) add(index, "empty");
        const NodeIndex object = object_of(index);
        for (const JsonWriter& members : pending_[index]) {
            JsonWriter json;
            json.begin_object().raw(members.text()).member("id", text_of(scene_.nodes[object].id));
            json.member("name", scene_.nodes[object].name).member("path", path_of(object));
            write_placement(json, worlds_[index]);
            if (hidden_[index]) json.member("hidden", true);
            entities_.raw("\n" + json.raw(shared).end_object().take());
        }
        pending_.erase(index);
    }

    const Scene& scene_;
    const StoreMesh& store_mesh_;
    std::vector<Mat4> worlds_;
    std::vector<bool> hidden_;
    std::map<NodeIndex, std::vector<JsonWriter>> pending_;
    std::map<NodeIndex, NodeIndex> lod_groups_; // by the node of a first level's renderer
    std::map<std::pair<uint32_t, std::optional<uint32_t>>, std::string> mesh_files_;
    JsonWriter entities_;
};

} // namespace

std::string entities_json(const Scene& scene, const StoreMesh& store_mesh) {
    return EntityWriter(scene, store_mesh).write();
}

} // namespace unprefab
