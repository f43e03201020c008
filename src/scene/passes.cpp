#include "scene/passes.hpp"

#include "scene/animation.hpp"
#include "scene/instances.hpp"
#include "scene/lod_group.hpp"
#include "scene/physics.hpp"

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

/// Nodes whose mesh must stay their own: it is hidden, moves, or gives way to another level of detail.
std::vector<bool> unsettled_nodes(const Scene& scene) {
    std::vector<bool> unsettled = hidden_nodes(scene);
    for (const auto& animation : scene.animations)
        for (const Track& track : animation->tracks) unsettled[track.node] = true;
    for (const auto& group : scene.lod_groups) unsettled[group->node] = true;
    if (scene.physics)
        for (const Body& body : scene.physics->bodies) unsettled[body.node] = true;
    for (size_t i = 0; i < scene.nodes.size(); ++i)
        if (scene.nodes[i].parent != no_node && unsettled[scene.nodes[i].parent]) unsettled[i] = true;
    return unsettled;
}

/// How far the places of a scene that is appended move.
struct Offsets {
    uint32_t nodes, meshes, skins, lights, cameras;

    static void shift(std::optional<uint32_t>& place, uint32_t by) {
        if (place) *place += by;
    }

    void shift(PlacedMesh& placed) const {
        placed.node += nodes;
        placed.mesh += meshes;
        shift(placed.skin, skins);
    }
};

void append_animations(Scene& whole, const Scene& part, const Offsets& offsets) {
    std::set<std::string> names;
    for (const auto& animation : whole.animations) names.insert(animation->name);
    for (const auto& original : part.animations) {
        Animation animation = *original;
        for (int copy = 2; !names.insert(animation.name).second; ++copy)
            animation.name = original->name + " (" + std::to_string(copy) + ")";
        for (Track& track : animation.tracks) track.node += offsets.nodes;
        whole.animations.push_back(std::make_shared<const Animation>(std::move(animation)));
    }
}

void append_lod_groups(Scene& whole, const Scene& part, const Offsets& offsets) {
    for (const auto& original : part.lod_groups) {
        LodGroup group = *original;
        group.node += offsets.nodes;
        for (LodGroup::Level& level : group.levels)
            for (PlacedMesh& renderer : level.renderers) offsets.shift(renderer);
        whole.lod_groups.push_back(std::make_shared<const LodGroup>(std::move(group)));
    }
}

void append_physics(Scene& whole, const Physics& part, const Offsets& offsets) {
    Physics physics = whole.physics ? *whole.physics : Physics();
    for (Collider collider : part.colliders) {
        collider.node += offsets.nodes;
        Offsets::shift(collider.mesh, offsets.meshes);
        physics.colliders.push_back(collider);
    }
    for (Body body : part.bodies) {
        body.node += offsets.nodes;
        physics.bodies.push_back(body);
    }
    whole.physics = std::make_shared<const Physics>(std::move(physics));
}

} // namespace

std::vector<Mat4> world_matrices(const Scene& scene) {
    std::vector<Mat4> worlds;
    worlds.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes)
        worlds.push_back(node.parent == no_node ? node.local.matrix() : worlds[node.parent] * node.local.matrix());
    return worlds;
}

std::vector<bool> hidden_nodes(const Scene& scene) {
    std::vector<bool> hidden;
    hidden.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes)
        hidden.push_back(node.is_hidden || (node.parent != no_node && hidden[node.parent]));
    return hidden;
}

bool has_no_shear(const Mat4& matrix) {
    for (int i = 0; i < 3; ++i) {
        const Vec3 a = matrix[i];
        const Vec3 b = matrix[(i + 1) % 3];
        if (!(std::abs(glm::dot(a, b)) <= 1e-4F * glm::length(a) * glm::length(b))) return false;
    }
    return is_finite(matrix[3]);
}

void gather_instances(Scene& scene) {
    const std::vector<bool> unsettled = unsettled_nodes(scene);
    const std::vector<Mat4> worlds = world_matrices(scene);
    // A prefab keeps its one top node.
    const bool has_one_top = std::ranges::count(scene.nodes, no_node, &Node::parent) == 1;
    const Mat4 to_parent = has_one_top ? glm::inverse(worlds.front()) : Mat4(1);
    std::vector<std::vector<NodeIndex>> users(scene.meshes.size());
    for (NodeIndex i = 0; i < scene.nodes.size(); ++i) {
        const Node& node = scene.nodes[i];
        if (!node.mesh || node.skin || node.instances || !node.morph_weights.empty() || unsettled[i]) continue;
        // Each has its own place in the lightmap.
        if (node.extras.text().find(R"("lightmap":{)") != std::string::npos) continue;
        // Readers do not turn the faces of a mirrored instance.
        const Mat4 place = to_parent * worlds[i];
        if (glm::determinant(place) > 0 && has_no_shear(place)) users[*node.mesh].push_back(i);
    }
    for (uint32_t mesh = 0; mesh < users.size(); ++mesh) {
        if (users[mesh].size() < 2) continue;
        Instances instances;
        for (const NodeIndex user : users[mesh]) {
            instances.places.push_back(Transform::of(to_parent * worlds[user]));
            scene.nodes[user].mesh.reset();
        }
        scene.nodes.push_back({.name = scene.meshes[mesh].name + " instances",
                               .parent = has_one_top ? 0 : no_node,
                               .is_helper = true,
                               .mesh = mesh,
                               .instances = std::make_shared<const Instances>(std::move(instances))});
    }
}

void append_scene(Scene& whole, Scene part) {
    whole.nodes.push_back({.name = part.name, .is_helper = true, .extras = std::move(part.extras)});
    append_below(whole, static_cast<NodeIndex>(whole.nodes.size() - 1), std::move(part));
}

NodeIndex append_below(Scene& whole, NodeIndex top, Scene part) {
    const auto count = [](const auto& items) { return static_cast<uint32_t>(items.size()); };
    const Offsets offsets{count(whole.nodes), count(whole.meshes), count(whole.skins), count(whole.lights),
                          count(whole.cameras)};
    for (Node& node : part.nodes) {
        node.parent = node.parent == no_node ? top : node.parent + offsets.nodes;
        Offsets::shift(node.mesh, offsets.meshes);
        Offsets::shift(node.skin, offsets.skins);
        Offsets::shift(node.light, offsets.lights);
        Offsets::shift(node.camera, offsets.cameras);
    }
    for (Skin& skin : part.skins) {
        for (NodeIndex& joint : skin.joints) joint += offsets.nodes;
        if (skin.skeleton != no_node) skin.skeleton += offsets.nodes;
    }
    for (PlacedMesh& caster : part.shadow_casters) offsets.shift(caster);

    const auto move_all = [](auto& to, auto& from) { std::ranges::move(from, std::back_inserter(to)); };
    move_all(whole.nodes, part.nodes);
    move_all(whole.meshes, part.meshes);
    move_all(whole.skins, part.skins);
    move_all(whole.lights, part.lights);
    move_all(whole.cameras, part.cameras);
    move_all(whole.shadow_casters, part.shadow_casters);
    append_animations(whole, part, offsets);
    append_lod_groups(whole, part, offsets);
    if (part.physics) append_physics(whole, *part.physics, offsets);
    return offsets.nodes;
}

} // namespace unprefab
