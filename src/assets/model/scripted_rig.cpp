#include "assets/model/scripted_rig.hpp"

namespace unprefab {

void set_scripted_rig(const ImportedScene& scene, Arena& arena, ImportSettings& settings) {
    if (scene.takes.empty()) settings.animation_type = AnimationType::generic;
    settings.adds_animator = !scene.takes.empty();
    if (!scene.scripted || scene.scripted->human_bones.empty()) return;

    std::vector<Value> bones;
    for (const auto& [name, node] : scene.scripted->human_bones)
        bones.push_back(
            arena.map({{"humanName", arena.string(name)}, {"boneName", arena.string(scene.nodes[node].name)}}));
    // The file stands in T-pose, so the skeleton need move no bone.
    const Value root = arena.map({{"name", arena.string(scene.scripted->root_name)}});
    const Value description = arena.map({{"human", arena.list(bones)}, {"skeleton", arena.list({&root, 1})}});
    settings.importer =
        arena.map({{"externalObjects", settings.importer["externalObjects"]}, {"humanDescription", description}});
    settings.animation_type = AnimationType::humanoid;
    settings.avatar = AvatarSetup::create;
}

} // namespace unprefab
