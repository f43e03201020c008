#include "scene/rigid_bodies.hpp"

#include "scene/node_tree.hpp"

#include <limits>
#include <numbers>

namespace unprefab {
namespace {

struct Solid {
    double volume = 0;
    Vec3 center{0};
};

/// Unity takes the convex hull. The mesh's own volume is near that if it is closed; else its bounds stand in.
Solid solid_of(const Mesh& mesh) {
    const std::vector<Vec3>& points = mesh.geometry->positions;
    Vec3 low(std::numeric_limits<float>::max());
    Vec3 high = -low;
    for (const Vec3& point : points) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    const Vec3 middle = (low + high) / 2.0F;
    const glm::dvec3 size = high - low;
    double volume = 0;
    glm::dvec3 moment(0);
    for (const Primitive& primitive : mesh.primitives) {
        const std::vector<uint32_t>& indices = mesh.geometry->submeshes[primitive.submesh].indices;
        for (size_t i = 0; i + 2 < indices.size(); i += 3) {
            const glm::dvec3 a = points[indices[i]] - middle;
            const glm::dvec3 b = points[indices[i + 1]] - middle;
            const glm::dvec3 c = points[indices[i + 2]] - middle;
            const double tetrahedron = glm::dot(a, glm::cross(b, c)) / 6;
            volume += tetrahedron;
            moment += tetrahedron * (a + b + c) / 4.0;
        }
    }
    // A hull fills at least a sixth of its box when it lies along the box's axes.
    const double box = size.x * size.y * size.z;
    if (volume <= box / 6) return {box / 2, middle};
    return {volume, glm::clamp(middle + Vec3(moment / volume), low, high)};
}

/// In the space of its node.
Solid solid_of(const Scene& scene, const Collider& collider) {
    if (collider.mesh) return solid_of(scene.meshes[*collider.mesh]);
    if (collider.shape == Collider::Shape::box) return {double{collider.size.x} * collider.size.y * collider.size.z};
    const double radius = collider.radius;
    const double shaft = collider.shape == Collider::Shape::capsule ? collider.height - 2 * radius : 0;
    return {std::numbers::pi * radius * radius * (shaft + 4 * radius / 3)};
}

} // namespace

std::vector<std::optional<uint32_t>> bodies_of_nodes(const Scene& scene) {
    std::vector<std::optional<uint32_t>> bodies(scene.nodes.size());
    for (uint32_t body = 0; body < scene.bodies.size(); ++body) bodies[scene.bodies[body].node] = body;
    for (NodeIndex node = 0; node < bodies.size(); ++node)
        if (const NodeIndex parent = scene.nodes[node].parent; !bodies[node] && parent != no_node)
            bodies[node] = bodies[parent];
    return bodies;
}

void derive_centers_of_mass(Scene& scene) {
    if (scene.bodies.empty()) return;
    const std::vector<std::optional<uint32_t>> bodies = bodies_of_nodes(scene);
    const std::vector<bool> hidden = hidden_nodes(scene);
    // The first three numbers are the moment about the body's origin, and the last is the volume.
    std::vector<glm::dvec4> sums(scene.bodies.size(), glm::dvec4(0));
    for (const Collider& collider : scene.colliders) {
        const std::optional<uint32_t> body = bodies[collider.node];
        if (!body || collider.is_trigger || !collider.is_enabled ||
            hidden[collider.node] != hidden[scene.bodies[*body].node])
            continue;
        const Solid solid = solid_of(scene, collider);
        const Mat4 world = world_matrix(scene, collider.node);
        const Vec3 offset =
            Mat3(world) * solid.center + Vec3(world[3] - world_matrix(scene, scene.bodies[*body].node)[3]);
        sums[*body] += solid.volume * std::abs(glm::determinant(world)) * glm::dvec4(offset, 1);
    }
    for (size_t index = 0; index < sums.size(); ++index) {
        Body& body = scene.bodies[index];
        const Vec3 center = glm::conjugate(body.world_rotation) * Vec3(glm::dvec3(sums[index]) / sums[index].w);
        if (!body.center_of_mass && is_finite(center)) body.center_of_mass = center;
    }
}

} // namespace unprefab
