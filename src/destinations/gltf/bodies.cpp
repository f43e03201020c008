#include "destinations/gltf/bodies.hpp"

#include "destinations/gltf/mesh_helpers.hpp"
#include "scene/node_tree.hpp"
#include "scene/renumbering.hpp"
#include "scene/repair.hpp"
#include "scene/rigid_bodies.hpp"
#include "scene/submesh_extraction.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace unprefab {
namespace {

using Property = Track::Property;

/// One transform, or for a sheared matrix a transform and then a rotation.
std::vector<Transform> as_transforms(const Mat4& matrix) {
    if (has_no_shear(matrix)) return {nearest_transform(matrix)};
    // Jacobi's method turns pairs of columns until all are at right angles.
    constexpr int turns = 24;
    Mat4 square = matrix;
    Mat4 turned(1);
    for (int turn = 0; turn < turns; ++turn) {
        const int i = turn % 3;
        const int j = (turn + 1) % 3;
        const float angle = std::atan2(2 * glm::dot(square[i], square[j]),
                                       glm::dot(square[i], square[i]) - glm::dot(square[j], square[j])) /
                            2;
        Mat4 step(1);
        step[i][i] = step[j][j] = std::cos(angle);
        step[i][j] = std::sin(angle);
        step[j][i] = -step[i][j];
        square *= step;
        turned *= step;
    }
    return {nearest_transform(square), nearest_transform(glm::transpose(turned))};
}

class BodyArranger {
public:
    explicit BodyArranger(const Lowering& lowering)
        : lowering_(lowering), scene_(lowering.scene), worlds_(world_matrices(scene_)),
          bodies_(bodies_of_nodes(scene_)) {
        for (const Animation& animation : scene_.animations)
            for (const Track& track : animation.tracks)
                if (track.property <= Property::scale)
                    (track.property == Property::scale ? resized_ : moved_).insert(track.node);
        for (const Skin& skin : scene_.skins) joints_.insert(skin.joints.begin(), skin.joints.end());
    }

    void arrange() {

        // First, while the paths from colliders to their bodies are as Unity has them.
        std::vector<std::pair<Collider*, Body*>> parts;
        for (Collider& collider : scene_.colliders)
            if (const auto body = bodies_[collider.node]; body && is_part_of(collider, scene_.bodies[*body]))
                parts.emplace_back(&collider, &scene_.bodies[*body]);
        std::map<const Body*, Mat4> to_bodies;
        MeshMoves moves(scene_);
        for (Body& body : scene_.bodies) {
            const Mat4 unscaled = Transform{worlds_[body.node][3], body.world_rotation}.matrix();
            to_bodies[&body] = glm::inverse(unscaled);
            // A helper would become a bone.
            if (!joints_.contains(body.node)) give_own_node(body, unscaled, moves);
        }
        moves.finish();
        for (const auto& [collider, body] : parts) attach(*collider, body->node, to_bodies.at(body));
        for (Animation& animation : scene_.animations)
            for (Track& track : animation.tracks)
                if (const auto carrier = carriers_.find(track.node);
                    carrier != carriers_.end() && track.property < Property::scale)
                    track.node = carrier->second;
        put_parents_first();
    }

private:
    /// One that a clip moves stays where it is below a kinematic body, and so follows the clip.
    bool is_part_of(const Collider& collider, const Body& body) const {
        if (collider.is_trigger || joints_.contains(body.node)) return false;
        for (NodeIndex node = collider.node; node != body.node; node = scene_.nodes[node].parent) {
            if (!moved_.contains(node) && !resized_.contains(node)) continue;
            if (!body.is_kinematic)
                lowering_.warn(Code::approximated, collider.node,
                               "a collider of a rigid body stays at rest while a clip moves its object");
            return !body.is_kinematic;
        }
        return true;
    }

    NodeIndex add_chain(NodeIndex parent, NodeIndex object, std::span<const Transform> transforms) {
        for (const Transform& local : transforms) {
            parent = add_helper(scene_, parent, scene_.nodes[object].name + " body", local);
        }
        return parent;
    }

    void give_own_node(Body& body, const Mat4& unscaled, MeshMoves& moves) {
        const NodeIndex node = body.node;
        const NodeIndex parent = scene_.nodes[node].parent;
        const Mat4 above = parent == no_node ? Mat4(1) : worlds_[parent];
        const Mat4 scale = glm::inverse(unscaled) * worlds_[node];
        if (uniform_scale_of(worlds_[node]) == 1) {
            if (!scene_.nodes[node].mesh) return;
            return moves.move(node, add_helper(scene_, node, scene_.nodes[node].name));
        }
        const std::optional<float> scale_above = uniform_scale_of(above);
        if ((moved_.contains(node) && !scale_above) || (resized_.contains(node) && scale_above != 1)) {
            if (!body.is_kinematic)
                lowering_.warn(Code::approximated, node,
                               "a rigid body does not carry its object, which a clip moves below a scaled parent");
            body.node = add_chain(node, node, as_transforms(glm::inverse(scale)));
            return;
        }
        body.node = add_chain(parent, node, as_transforms(glm::inverse(above) * unscaled));
        carriers_[node] = body.node;
        scene_.owner_ids.push_back({body.node, text_of(scene_.nodes[node].id)});
        std::vector<Transform> rest = as_transforms(scale);
        // Scale tracks must find the axes and signs that they were made for.
        if (scale_above) rest = {{.scale = scene_.nodes[node].local.scale * *scale_above}};
        const NodeIndex lowest = add_chain(body.node, node, std::span(rest).first(rest.size() - 1));
        scene_.nodes[node].parent = lowest;
        scene_.nodes[node].local = rest.back();
    }

    void attach(Collider& collider, NodeIndex body, const Mat4& to_body) {
        if (scene_.nodes[collider.node].parent == body) return;
        scene_.owner_ids.push_back({collider.node, text_of(scene_.nodes[owner_of(scene_, collider.node)].id)});
        // The helpers that only undid the scales above it.
        for (NodeIndex above = scene_.nodes[collider.node].parent;
             !collider.mesh && scene_.nodes[above].name == scene_.nodes[collider.node].name;
             above = scene_.nodes[above].parent)
            scene_.nodes[above].is_written = false;
        Mat4 local = to_body * worlds_[collider.node];
        if (collider.mesh && !has_no_shear(local)) {
            Mesh mesh = scene_.meshes[*collider.mesh];
            std::vector<uint32_t> submeshes;
            submeshes.reserve(mesh.primitives.size());
            for (Primitive& primitive : mesh.primitives)
                submeshes.push_back(std::exchange(primitive.submesh, submeshes.size()));
            mesh.geometry = std::make_shared<const Geometry>(
                extract_submeshes(*mesh.geometry, submeshes, std::exchange(local, Mat4(1))));
            collider.mesh = scene_.meshes.size();
            scene_.meshes.push_back(std::move(mesh));
        }
        Node& node = scene_.nodes[collider.node];
        node.parent = body;
        node.local = nearest_transform(local);
        if (!collider.mesh) node.local.scale = Vec3(1);
    }

    /// A helper above an object comes just before it, so that siblings keep their order.
    void put_parents_first() {
        std::vector<NodeIndex> order;
        std::vector<bool> is_listed(scene_.nodes.size());
        for (NodeIndex node = 0; node < is_listed.size(); ++node) {
            const auto first = std::ssize(order);
            for (NodeIndex above = node; above != no_node && !is_listed[above]; above = scene_.nodes[above].parent) {
                is_listed[above] = true;
                order.push_back(above);
            }
            std::reverse(order.begin() + first, order.end());
        }
        reorder_nodes(scene_, order);
    }

    const Lowering& lowering_;
    Scene& scene_;
    std::vector<Mat4> worlds_;
    std::vector<std::optional<uint32_t>> bodies_;
    std::set<NodeIndex> moved_;
    std::set<NodeIndex> resized_;
    std::set<NodeIndex> joints_;
    /// By object: the helper above it that took over its position and rotation.
    std::map<NodeIndex, NodeIndex> carriers_;
};

} // namespace

void arrange_bodies(const Lowering& lowering) {
    if (lowering.scene.bodies.empty()) return;
    for (Body& body : lowering.scene.bodies) {
        if (body.has_gravity || std::exchange(body.is_kinematic, true)) continue;
        lowering.warn(Code::approximated, body.node,
                      "a rigid body without gravity is written as kinematic, since Godot would let it fall");
    }
    BodyArranger(lowering).arrange();
}

} // namespace unprefab
