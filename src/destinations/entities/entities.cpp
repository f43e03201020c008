#include "destinations/entities/entities.hpp"

#include "destinations/gltf/extras.hpp"
#include "destinations/gltf/gltf.hpp"
#include "destinations/gltf/level_json.hpp"
#include "destinations/gltf/viewpoints.hpp"
#include "scene/instances.hpp"
#include "scene/material.hpp"
#include "scene/node_tree.hpp"
#include "scene/permanent_id.hpp"
#include "scene/repair.hpp"

#include <algorithm>
#include <map>

namespace unprefab {
namespace {

/// Of the GLB files that entities name.
constexpr std::string_view entity_mesh_folder = "meshes";

/// Members of a node's extras that make it an entity, and that entity's type. The other members go to all its entities.
constexpr std::pair<std::string_view, std::string_view> data_entities[] = {
    {"components", "script"}, {"audio", "audio"}, {"particles", "particles"}, {"terrain", "terrain"}};

class EntityWriter {
public:
    EntityWriter(const Scene& scene, Context& context)
        : scene_(scene), context_(context), worlds_(world_matrices(scene)), hidden_(hidden_nodes(scene)) {}

    std::string write() {
        add_lod_groups();
        add_physics();
        for (const PlacedMesh& caster : scene_.shadow_casters)
            add(caster.node, "shadow").member("mesh", mesh_file(caster));
        for (NodeIndex index = 0; index < scene_.nodes.size(); ++index)
            if (scene_.nodes[index].is_written) write_node(index);
        JsonWriter json;
        json.begin_object().member("format", 1).member("name", scene_.name).raw(extras_.members_of(no_node));
        return json.key("entities").begin_array().raw(entities_.text()).end_array().end_object().take() + "\n";
    }

private:
    /// Members of a further entity at that node.
    JsonWriter& add(NodeIndex node, std::string_view type) {
        return pending_[node].emplace_back().member("type", type);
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
        return file = context_.attach(entity_mesh_folder, mesh.name, ".glb", glb_of(lone, entity_mesh_folder))->path;
    }

    void add_lod_groups() {
        for (const LodGroup& group : scene_.lod_groups) {
            const auto renderer_json = [&](const PlacedMesh& placed) {
                JsonWriter json;
                json.begin_object()
                    .member("id", text_of(scene_.nodes[owner_of(scene_, placed.node)].id))
                    .member("mesh", mesh_file(placed));
                if (placed.is_shadow_only) json.member("shadow_only", true);
                write_placement(json, worlds_[placed.node]);
                return json.end_object().take();
            };
            const std::string levels = lod_group_json(group, renderer_json);
            add(group.node, "lod_group").key("lod_group").raw(levels);
            for (const PlacedMesh& nearest : group.levels.front().renderers) lod_groups_[nearest.node] = group.node;
        }
    }

    void add_physics() {
        std::vector<bool> is_body(scene_.nodes.size());
        for (const Body& body : scene_.bodies) {
            add(body.node, "body").key("motion").raw(motion_json(body));
            is_body[body.node] = true;
        }
        for (const Collider& collider : scene_.colliders) {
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
        for (const Transform& transform : node.instances->transforms) {
            write_placement(json.begin_object(), worlds_[index] * transform.matrix());
            json.end_object();
        }
        json.end_array();
    }

    static void write_placement(JsonWriter& json, const Mat4& world) {
        const Transform transform = Transform::of(world);
        json.member("position", transform.position)
            .member("rotation", transform.rotation)
            .member("scale", transform.scale);
        if (!has_no_shear(world)) json.key("matrix").array(std::span(&world[0].x, 16));
    }

    /// Adds the entities that members of the extras make, and returns the other members.
    std::string add_data_entities(NodeIndex index) {
        JsonWriter others;
        JsonWriter spelled_otherwise;
        extras_.write_members(index, [&](std::string_view key) -> JsonWriter& {
            if (key == "light" || key == "entity") return spelled_otherwise;
            const auto* entity =
                std::ranges::find(data_entities, key, &std::pair<std::string_view, std::string_view>::first);
            return (entity == std::end(data_entities) ? others : add(index, entity->second)).key(key);
        });
        if (const ParticleSystem* system = particle_systems_.first(index); system && system->renderer) {
            const Material& material = *system->renderer->material;
            JsonWriter& json = pending_[index].back().key("material").begin_object();
            json.member("name", material.name).member("color", material.base_color);
            if (material.base_color_map) json.member("texture", material.base_color_map.image->path);
            json.end_object();
        }
        if (const Entity* entity = recipe_entities_.first(index))
            write_json(add(index, entity->type).key("data"), entity->data.root());
        return others.take();
    }

    void write_node(NodeIndex index) {
        const Node& node = scene_.nodes[index];
        if (node.mesh) add_model(index);

        if (node.camera) write_camera(add(index, "camera").key("camera"), scene_.cameras[*node.camera]);
        const std::string shared = add_data_entities(index);
        if (node.light)
            write_light(add(index, "light").key("light"), scene_.lights[*node.light],
                        extras_of(scene_.lights[*node.light]));
        // An empty object may well be a marker, such as a spawn point.
        if (!pending_.contains(index) && (!node.is_helper || !shared.empty())) add(index, "empty");
        const NodeIndex object = owner_of(scene_, index);
        for (const JsonWriter& members : pending_[index]) {
            JsonWriter json;
            json.begin_object().raw(members.text()).member("id", text_of(scene_.nodes[object].id));
            json.member("name", scene_.nodes[object].name).member("path", path_of(scene_, object));
            write_placement(json, worlds_[index]);
            if (hidden_[index]) json.member("hidden", true);
            entities_.raw("\n" + json.raw(shared).end_object().take());
        }
        pending_.erase(index);
    }

    const Scene& scene_;
    Context& context_;
    UnityExtras extras_{scene_};
    ByNode<ParticleSystem> particle_systems_{scene_.particle_systems};
    ByNode<Entity> recipe_entities_{scene_.entities};
    std::vector<Mat4> worlds_;
    std::vector<bool> hidden_;
    std::map<NodeIndex, std::vector<JsonWriter>> pending_;
    std::map<NodeIndex, NodeIndex> lod_groups_; // by the node of a first level's renderer
    std::map<std::pair<uint32_t, std::optional<uint32_t>>, std::string> mesh_files_;
    JsonWriter entities_;
};

} // namespace

void entity_settings(const ConvertOptions& options, ConvertSettings& settings) {
    settings.all_lods = options.lod != ConvertOptions::Lod::first;
    settings.animations = false;
}

void write_entities(const Lowering& lowering, const OutputFolder& output, const std::string& path) {
    output.write(path, as_bytes(EntityWriter(lowering.scene, lowering.context).write()));
}

} // namespace unprefab
