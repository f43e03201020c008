#include "convert/prefab_instances.hpp"

#include "convert/source_asset.hpp"

#include <algorithm>
#include <map>

namespace unprefab {
namespace {

PrefabEdits edits_of(const Hierarchy& hierarchy, const PlacedPrefab& instance) {
    PrefabEdits edits;
    for (const Value change : instance.modification["m_Modifications"])
        if (const std::optional<uint32_t> object = hierarchy.entry_in(instance, change["target"]))
            edits.overrides.push_back({*object, std::string(change["propertyPath"].text())});
    for (const std::string_view list : {"m_RemovedComponents", "m_RemovedGameObjects"})
        for (const Value removed : instance.modification[list])
            if (const std::optional<uint32_t> object = hierarchy.entry_in(instance, removed))
                edits.removed.push_back(*object);
    const auto is_own = [&](uint32_t entry) { return entry - instance.first_entry < instance.entry_count; };
    for (ObjectIndex index = instance.root; index < hierarchy[instance.root].subtree_end;) {
        const GameObject& object = hierarchy[index];
        if (!is_own(object.entry)) {
            edits.added.push_back(object.entry);
            index = object.subtree_end;
            continue;
        }
        for (const Component& component : object.components)
            if (!is_own(component.entry)) edits.added.push_back(component.entry);
        ++index;
    }
    return edits;
}

} // namespace

void add_prefab_instances(SceneBuilder& builder) {
    Scene& scene = builder.scene;
    std::map<const Asset*, uint32_t> prefab_indices;
    for (const PlacedPrefab& placed : builder.hierarchy.prefab_instances()) {
        const auto [prefab, is_new] = prefab_indices.try_emplace(placed.prefab, scene.prefabs.size());
        if (is_new) scene.prefabs.push_back(source_asset({placed.prefab}));
        PrefabInstance& instance = scene.prefab_instances.emplace_back(
            PrefabInstance{placed.root, prefab->second, placed.first_entry, placed.entry_count});
        if (builder.context.settings.prefab_edits && placed.modification && placed.entry_count != 0)
            instance.edits = std::make_shared<const PrefabEdits>(edits_of(builder.hierarchy, placed));
    }
}

} // namespace unprefab
