#pragma once

#include "convert/animation/animations.hpp"
#include "scene/key_reduction.hpp"

/// From a clip's curves to the tracks of one player.
namespace unprefab {

/// How the keys of one track come from a clip.
struct Sampling {
    Track::Property property = Track::Property::position;
    /// All that the values follow. Null and empty ones are ignored.
    std::vector<const Curve*> curves;
    /// Every other number that the values depend on. Samplings that agree in all these fields share their keys.
    std::vector<float> constants;
    /// The size in the world of a position's unit.
    float scale = 1;
    /// The curves are angles in degrees.
    bool is_euler = false;
    /// Something that lives for the run, and that the values also depend on.
    const void* owner = nullptr;
};

/// Samples and reduces, once for a run. Throws Error.
std::shared_ptr<const Keys> sample_keys(Context& context, const Clip& clip, const Sampling& sampling,
                                        const Evaluate& evaluate);

/// Whether at least half of the clip's paths lead to objects, and it needs no Avatar.
bool fits(const Player& player, const Clip& clip);

/// Positions, rotations and scales. Throws Error.
std::vector<Track> transform_tracks(SceneBuilder& builder, const Player& player, const Clip& clip);

/// Whether the curve activates an object or enables a component.
bool is_switch(const PropertyCurve& property);
inline bool is_on(float value) {
    return value >= 0.5F;
}
/// The renderer or light that such a curve is for; else null.
const Component* switched_component(const GameObject& object, const PropertyCurve& property);

/// Makes the tracks of blend shapes, visibility, lights, cameras and materials, and reports all other curves.
class PropertyTracks {
public:
    explicit PropertyTracks(SceneBuilder& builder) : builder_(builder) {}

    /// Throws Error.
    std::vector<Track> of(const Player& player, const Clip& clip);

private:
    class OfObject;

    /// The object's own node or a helper directly below it, whichever has that part; else no_node.
    NodeIndex node_with(ObjectIndex object, std::optional<uint32_t> Node::* part);
    /// Gives the node a mesh and materials that no other has, since glTF animates a material for all its users.
    std::span<const std::shared_ptr<Material>> own_materials(NodeIndex node);

    SceneBuilder& builder_;
    // Both are filled on first use.
    std::optional<std::multimap<NodeIndex, NodeIndex>> helpers_;
    std::map<uint32_t, size_t> mesh_users_;
    std::map<NodeIndex, std::vector<std::shared_ptr<Material>>> own_materials_;
};

} // namespace unprefab
