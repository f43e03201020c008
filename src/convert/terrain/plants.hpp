#pragma once

#include "convert/scene_builder.hpp"
#include "convert/terrain/heightfield.hpp"

namespace unprefab {

/// A terrain on its way into the scene.
struct TerrainSite {
    const Component& terrain;
    const Object& data;
    const Heightfield& field;
    /// Its origin is the terrain's corner, and it is neither turned nor scaled.
    NodeIndex node;
};

/// Places the trees and detail meshes of a root's terrains, converting each prefab once.
class Planter {
public:
    explicit Planter(SceneBuilder& builder) : builder_(builder) {}

    // Both throw Error.
    void add_trees(const TerrainSite& site);
    void add_details(const TerrainSite& site);

private:
    struct Part {
        std::string name;
        uint32_t mesh = 0;
        /// In the output's space, relative to the prefab's root.
        Transform local;
    };
    struct Prototype {
        std::string name;
        /// Empty if it draws nothing or could not be read.
        std::vector<Part> parts;
        /// Of the prefab's root. Unity ignores that object's position and rotation.
        Vec3 scale{1};
        /// The longer side of its footprint, in metres.
        float width = 0;
        bool has_lod_group = false;
    };

    const Prototype& prototype(const TerrainSite& site, Value reference);
    Prototype load(ObjectKey key);
    Prototype grass(const TerrainSite& site, Value fields);
    /// `transforms` are in Unity's space.
    void plant(NodeIndex parent, const Prototype& prototype, std::span<const Transform> transforms,
               float draw_distance);

    SceneBuilder& builder_;

    std::map<ObjectKey, Prototype> prototypes_;
    const Prototype nothing_{};
};

} // namespace unprefab
