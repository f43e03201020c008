#include "scene/node_tree.hpp"

namespace unprefab {

std::vector<Mat4> world_matrices(const Scene& scene) {
    std::vector<Mat4> worlds;
    worlds.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes)
        worlds.push_back(node.parent == no_node ? node.local.matrix() : worlds[node.parent] * node.local.matrix());
    return worlds;
}

Mat4 world_matrix(const Scene& scene, NodeIndex node) {
    Mat4 matrix(1);
    for (; node != no_node; node = scene.nodes[node].parent) matrix = scene.nodes[node].local.matrix() * matrix;
    return matrix;
}

std::vector<bool> hidden_nodes(const Scene& scene) {
    std::vector<bool> hidden;
    hidden.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes)
        hidden.push_back(node.is_hidden || (node.parent != no_node && hidden[node.parent]));
    return hidden;
}

std::vector<std::vector<NodeIndex>> children_of_nodes(const Scene& scene) {
    std::vector<std::vector<NodeIndex>> lists(scene.nodes.size());
    for (NodeIndex node = 0; node < lists.size(); ++node)
        if (scene.nodes[node].parent != no_node) lists[scene.nodes[node].parent].push_back(node);
    return lists;
}

bool is_below(const Scene& scene, NodeIndex node, NodeIndex ancestor) {
    while (node != no_node && node != ancestor) node = scene.nodes[node].parent;
    return node != no_node;
}

NodeIndex owner_of(const Scene& scene, NodeIndex node) {
    while (scene.nodes[node].id == PermanentId{} && scene.nodes[node].parent != no_node)
        node = scene.nodes[node].parent;
    return node;
}

std::string path_of(const Scene& scene, NodeIndex node) {
    std::string path = scene.nodes[node].name;
    while ((node = scene.nodes[node].parent) != no_node) path.insert(0, scene.nodes[node].name + "/");
    return path;
}

NodeIndex add_helper(Scene& scene, NodeIndex parent, std::string name, const Transform& local) {
    scene.nodes.push_back({.name = std::move(name), .parent = parent, .local = local, .is_helper = true});
    return static_cast<NodeIndex>(scene.nodes.size() - 1);
}

bool has_no_shear(const Mat4& matrix) {
    for (int i = 0; i < 3; ++i) {
        const Vec3 a = matrix[i];
        const Vec3 b = matrix[(i + 1) % 3];
        if (!(std::abs(glm::dot(a, b)) <= 1e-4F * glm::length(a) * glm::length(b))) return false;
    }
    return is_finite(matrix[3]);
}

std::optional<float> uniform_scale_of(const Mat4& matrix) {
    constexpr float rounding = 1e-4F;
    const Vec3 scale(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
    if (!(glm::determinant(matrix) > 0) || !has_no_shear(matrix) || glm::length(scale - scale.x) > rounding * scale.x)
        return std::nullopt;
    return std::abs(scale.x - 1) < rounding ? 1 : scale.x;
}

} // namespace unprefab
