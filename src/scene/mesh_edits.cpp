#include "scene/mesh_edits.hpp"

#include "scene/repair.hpp"

#include <algorithm>
#include <utility>

namespace unprefab {
namespace {

/// Gives the node a mesh of its own, whose geometry may be changed.
Geometry& own_geometry(Scene& scene, Node& node) {
    Mesh mesh = scene.meshes[*node.mesh];
    const auto geometry = std::make_shared<Geometry>(*mesh.geometry);
    mesh.geometry = geometry;
    node.mesh = scene.meshes.size();
    scene.meshes.push_back(std::move(mesh));
    return *geometry;
}

} // namespace

void drop_idle_joints(Scene& scene) {

    for (Node& node : scene.nodes) {
        if (!node.skin) continue;
        const Skin whole = std::exchange(scene.skins[*node.skin], {});
        Skin& skin = scene.skins[*node.skin];
        std::vector<std::optional<uint16_t>> new_indices(whole.joints.size());
        for (SkinWeights& vertex : own_geometry(scene, node).skin) {
            for (size_t i = 0; i < vertex.joints.size(); ++i) {
                const uint16_t joint = std::exchange(vertex.joints[i], 0);
                if (vertex.weights[i] == 0) continue;
                if (!new_indices[joint]) {
                    new_indices[joint] = skin.joints.size();
                    skin.joints.push_back(whole.joints[joint]);
                    skin.inverse_bind_matrices.push_back(whole.inverse_bind_matrices[joint]);
                }
                vertex.joints[i] = *new_indices[joint];
            }
        }
        // A helper that stands in for a missing bone comes back if another skin needs it.
        for (const NodeIndex joint : whole.joints)
            if (scene.nodes[joint].is_helper) scene.nodes[joint].is_written = false;
    }
}

void bake_default_weights(Scene& scene) {
    for (Node& node : scene.nodes) {
        if (std::ranges::all_of(node.morph_weights, [](float weight) { return weight == 0; })) continue;
        Geometry& geometry = own_geometry(scene, node);
        for (size_t i = 0; i < node.morph_weights.size(); ++i) {
            const float weight = std::exchange(node.morph_weights[i], 0);
            const MorphTarget& target = geometry.morph_targets[i];
            const bool has_normals = !target.normals.empty() && !geometry.normals.empty();
            for (size_t moved = 0; weight != 0 && moved < target.vertices.size(); ++moved) {
                geometry.positions[target.vertices[moved]] += weight * target.positions[moved];
                if (has_normals) geometry.normals[target.vertices[moved]] += weight * target.normals[moved];
            }
        }
        // For the length of the normals.
        repair(geometry);
    }
}

} // namespace unprefab
