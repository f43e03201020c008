#include "destinations/godot/nodes/plants.hpp"

#include "destinations/godot/nodes/layers.hpp"
#include "destinations/godot/resources/meshes.hpp"
#include "scene/instances.hpp"
#include "scene/node_tree.hpp"

namespace unprefab::godot {
namespace {

using Patch = std::vector<const Transform*>;

/// Godot hides a MultiMesh only as a whole, so what Unity draws only nearby is split into squares of this size.
float patch_size(const Instances& instances) {
    constexpr float most_patches_across = 16;
    float reach = 1;
    for (const Transform& transform : instances.transforms)
        reach = std::max({reach, std::abs(transform.position.x), std::abs(transform.position.z)});
    return instances.draw_distance > 0 ? std::max(instances.draw_distance / 2, reach / most_patches_across) : 2 * reach;
}

ResourcePtr multimesh(const ResourcePtr& mesh, const Patch& patch) {
    constexpr int in_three_dimensions = 1;
    constexpr float steps_per_metre = 1000;
    std::vector<float> rows;
    rows.reserve(12 * patch.size());
    for (const Transform* transform : patch) {
        const Mat4 matrix = transform->matrix();
        // Fewer digits, since there may be millions.
        const float steps = steps_per_metre *
                            std::max(1.0F, std::pow(10.0F, std::floor(-std::log10(glm::length(transform->scale))) + 1));
        for (int row = 0; row < 3; ++row)
            for (int column = 0; column < 4; ++column) rows.push_back(std::round(matrix[column][row] * steps) / steps);
    }
    return embedded_resource("MultiMesh", Properties()
                                              .set("transform_format", in_three_dimensions)
                                              .set("instance_count", patch.size())
                                              .set("mesh", mesh)
                                              .set("buffer", Variant::numbers("PackedFloat32Array", rows)));
}

void add_patches(Builder& builder, NodeIndex index, TreeIndex parent) {
    const Node& node = builder.scene.nodes[index];
    const Instances& instances = *node.instances;
    const float size = patch_size(instances);
    std::map<std::pair<float, float>, Patch> patches;
    for (const Transform& transform : instances.transforms)
        patches[{std::trunc(transform.position.x / size), std::trunc(transform.position.z / size)}].push_back(
            &transform);
    const ResourcePtr mesh = mesh_with_materials(builder.project, builder.scene.meshes[node.mesh.value_or(0)]);
    for (const auto& [square, patch] : patches) {
        TreeNode plants{.type = "MultiMeshInstance3D", .wanted_name = node.name};
        plants.properties.set("layers", render_layer_bit(builder.scene.nodes[owner_of(builder.scene, index)].layer), 1)
            .set("visibility_range_end",
                 instances.draw_distance > 0 ? rounded(instances.draw_distance + size / 2) : 0.0F, 0.0F)
            .set("multimesh", multimesh(mesh, patch));
        builder.add(parent, std::move(plants), {index});
    }
}

} // namespace

void add_plants(Builder& builder) {
    const Scene& scene = builder.scene;
    std::map<NodeIndex, TreeIndex> groups;
    for (NodeIndex index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        if (!node.instances || !node.is_written) continue;
        const auto [group, is_new] = groups.try_emplace(node.parent);
        if (is_new) {
            const NodeIndex owner = owner_of(scene, index);
            group->second =
                builder.add(builder.node_of(owner), {.type = "Node3D", .wanted_name = scene.nodes[node.parent].name},
                            {node.parent});
            builder.properties(group->second)
                .set("visible", builder.hidden[node.parent] == builder.hidden[owner], true);
        }
        add_patches(builder, index, group->second);
    }
}

} // namespace unprefab::godot
