#include "destinations/godot/layout/prefab_trees.hpp"

#include <set>

namespace unprefab::godot {
namespace {

/// The prefabs that are the root itself or hold it. A tree cannot wait for one that waits for it.
std::set<uint32_t> circular_prefabs(const Root& root, const Scene& scene) {
    std::set<uint32_t> circular;
    for (const PrefabInstance& own : scene.prefab_instances) {
        if (scene.prefabs[own.prefab].asset != root.key.asset) continue;
        for (const PrefabInstance& instance : scene.prefab_instances)
            if (&instance == &own || instance.holds(own.first_object)) circular.insert(instance.prefab);
    }
    return circular;
}

} // namespace

PrefabTrees::PrefabTrees(Project& project, const Root& root, const Scene& scene) : prefabs_(scene.prefabs.size()) {
    const std::set<uint32_t> circular = circular_prefabs(root, scene);
    for (const PrefabInstance& instance : scene.prefab_instances) {
        if (instance.object_count == 0) continue;
        Prefab& prefab = prefabs_[instance.prefab];
        if (!prefab.output) {
            const std::optional<size_t> output = project.output_of({scene.prefabs[instance.prefab].asset});
            if (!output || !can_be_instanced(project.run.outputs[*output].root)) continue;
            prefab.output = output;
            // The prefab's own output reports why it fails.
            if (!circular.contains(instance.prefab))
                Report().attempt(Level::info, {}, [&] { prefab.tree = project.tree_of(*output); });
        }
        if (prefab.tree) note_classes(instance, *prefab.tree);
    }
}

void PrefabTrees::note_classes(const PrefabInstance& instance, const Tree& tree) {
    classes_.resize(std::max<size_t>(classes_.size(), instance.first_object + instance.object_count));
    for (const TreeNode& node : tree.nodes)
        if (node.role == Role::object && node.object < instance.object_count &&
            classes_[instance.first_object + node.object].empty())
            classes_[instance.first_object + node.object] = node.type;
}

} // namespace unprefab::godot
