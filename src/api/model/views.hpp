#pragma once

#include "scene/scene.hpp"
#include "unprefab/model.h"

#include <map>

namespace unprefab {

struct TextureUse;
struct Track;

/// Shows the scene model as the public structs. They are valid while both this object and what they show are.
class Views {
public:
    const unprefab_mesh& of(const Mesh& mesh);
    const unprefab_scene& of(const Scene& scene, const std::string& source);

private:
    template <class T>
    T& keep(T value);
    /// Keeps an array of pointers to the views that `make` gives for the items.
    template <class Items, class Make>
    auto list(const Items& items, Make make);

    const unprefab_map& of(const TextureUse& map);
    const unprefab_material& of(const Material& material);
    const unprefab_skin& of(const Skin& skin);
    const unprefab_terrain& of(const Heights& heights);
    const unprefab_track& of(const Track& track);
    const unprefab_node& of(const Node& node, const Scene& scene, const unprefab_mesh* const* meshes,
                            const Terrain* terrain, const std::string& extras);

    std::vector<std::shared_ptr<void>> kept_;
    std::map<const Material*, const unprefab_material*> materials_;
    /// For each node of the scene, its index among those that are shown.
    std::vector<NodeIndex> indices_;
};

} // namespace unprefab
