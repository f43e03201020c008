#include "scene/unit_scale.hpp"

#include "scene/mesh_edits.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <map>

namespace unprefab {
namespace {

/// Joints, skinned meshes and the empty nodes that a clip moves, with all above them.
std::vector<bool> nodes_of_rigs(const Scene& scene) {
    std::vector<bool> is_of_rig(scene.nodes.size());
    const auto add = [&](NodeIndex node) {
        for (; node != no_node && !is_of_rig[node]; node = scene.nodes[node].parent) is_of_rig[node] = true;
    };
    for (const Skin& skin : scene.skins) std::ranges::for_each(skin.joints, add);
    for (NodeIndex node = 0; node < scene.nodes.size(); ++node)
        if (scene.nodes[node].skin) add(node);
    for (const Animation& animation : scene.animations)
        for (const Track& track : animation.tracks)
            if (track.property <= Track::Property::scale && !scene.nodes[track.node].mesh) add(track.node);
    return is_of_rig;
}

/// Those with a component that takes its size from its node's.
std::vector<bool> nodes_that_need_their_scale(const Scene& scene) {
    std::vector<bool> needs_scale(scene.nodes.size());
    const auto add = [&](const auto& components) {
        for (const auto& component : components)
            if (component.node != no_node) needs_scale[component.node] = true;
    };
    add(scene.shadow_casters);
    add(scene.terrains);
    add(scene.colliders);
    add(scene.particle_systems);
    add(scene.reflection_probes);
    add(scene.volumes);
    for (const LodGroup& group : scene.lod_groups)
        for (const LodGroup::Level& level : group.levels)
            for (const PlacedMesh& renderer : level.renderers)
                if (!renderer.skin) needs_scale[renderer.node] = true;
    for (NodeIndex node = 0; node < scene.nodes.size(); ++node)
        if (scene.nodes[node].instances) needs_scale[node] = true;
    return needs_scale;
}

class ScaleRemover {
public:
    explicit ScaleRemover(Scene& scene) : scene_(scene), removed_(scene.nodes.size(), 1) {}

    std::vector<NodeIndex> run() {
        constexpr float rounding = 1e-4F;
        const std::vector<bool> is_of_rig = nodes_of_rigs(scene_);
        const std::vector<bool> needs_scale = nodes_that_need_their_scale(scene_);
        std::vector<NodeIndex> still_scaled;
        for (NodeIndex index = 0; index < scene_.nodes.size(); ++index) {
            Node& node = scene_.nodes[index];
            const float above = removed_above(index);
            // Sockets and the tips of chains are no joints, but belong to the rig.
            const bool is_bone = is_of_rig[index] || (above != 1 && !node.mesh && !node.is_helper);
            const Vec3 scale = node.local.scale * above;
            const auto size = static_cast<float>(std::cbrt(std::abs(double{scale.x} * scale.y * scale.z)));
            if (is_bone && !needs_scale[index] && std::isnormal(size) && std::abs(size - 1) > rounding / 10)
                removed_[index] = size;
            node.local.position *= above;
            node.local.scale = scale / removed_[index];
            if (is_bone && glm::length(node.local.scale - 1.F) < rounding) node.local.scale = Vec3(1);
            if (is_of_rig[index] && node.is_written && node.local.scale != Vec3(1)) still_scaled.push_back(index);
            if (node.mesh && !node.skin && removed_[index] != 1) enlarge_mesh(node, removed_[index]);
        }
        for (Animation& animation : scene_.animations)
            for (Track& track : animation.tracks) rescale(track);
        rescale_components();
        return still_scaled;
    }

private:
    float removed_above(NodeIndex node) const {
        return scene_.nodes[node].parent == no_node ? 1 : removed_[scene_.nodes[node].parent];
    }

    void enlarge_mesh(Node& node, float factor) {
        const auto [entry, is_new] = meshes_.try_emplace({*node.mesh, factor}, scene_.meshes.size());
        const Mat4 matrix = glm::scale(Mat4(1), Vec3(factor));
        if (is_new) transform_vertices(own_geometry(scene_, node), [&](size_t) { return matrix; });
        node.mesh = entry->second;
    }

    void rescale(Track& track) {
        if (track.property != Track::Property::position && track.property != Track::Property::scale) return;
        const float factor =
            removed_above(track.node) / (track.property == Track::Property::scale ? removed_[track.node] : 1);
        if (factor == 1) return;
        std::shared_ptr<const Keys>& scaled = keys_[{track.keys, factor}];
        if (!scaled) {
            Keys keys = *track.keys;
            for (float& value : keys.values) value *= factor;
            scaled = std::make_shared<const Keys>(std::move(keys));
        }
        track.keys = scaled;
    }

    void rescale_components() {
        for (Skin& skin : scene_.skins)
            for (size_t i = 0; i < skin.joints.size(); ++i)
                skin.inverse_bind_matrices[i] =
                    glm::scale(Mat4(1), Vec3(removed_[skin.joints[i]])) * skin.inverse_bind_matrices[i];
        for (Humanoid& humanoid : scene_.humanoids) humanoid.scale *= removed_[humanoid.node];
        for (LodGroup& group : scene_.lod_groups) {
            group.center *= removed_[group.node];
            group.size *= removed_[group.node];
        }
    }

    Scene& scene_;
    /// For each node, the factor by which its space shrinks.
    std::vector<float> removed_;
    // The scaled copies, so that what was shared stays so.
    std::map<std::pair<uint32_t, float>, uint32_t> meshes_;
    std::map<std::pair<std::shared_ptr<const Keys>, float>, std::shared_ptr<const Keys>> keys_;
};

} // namespace

std::vector<NodeIndex> give_rigs_unit_scale(Scene& scene) {
    return ScaleRemover(scene).run();
}

} // namespace unprefab
