#pragma once

#include "destinations/gltf/field_json.hpp"
#include "scene/by_node.hpp"
#include "scene/scene.hpp"

#include <functional>
#include <map>

namespace unprefab {

/// Spells what glTF has no words for as the members of `extras.unity`. Entity lists spell them alike.
class UnityExtras {
public:
    /// Gives the writer for a member's value, with the key written.
    using BeginMember = std::function<JsonWriter&(std::string_view key)>;

    /// The scene must outlive it.
    explicit UnityExtras(const Scene& scene, BlenderFit fit = BlenderFit::none);

    /// Of a node, but for `id` and `helper` and those that hold glTF indices; of the scene for no_node.
    void write_members(NodeIndex node, const BeginMember& begin) const;
    /// The same, as JSON without braces.
    std::string members_of(NodeIndex node) const;

private:
    void write_object(NodeIndex index, const BeginMember& begin) const;
    void write_animator(JsonWriter& json, const Animator& animator) const;

    struct ControllerUse {
        /// No two controllers of a scene have the same.
        std::string name;
        /// Hundreds of Animators may share a controller, so only the first describes it.
        const Animator* first = nullptr;
    };

    const Scene& scene_;
    BlenderFit fit_;
    ByNode<PrefabInstance> instances_{scene_.prefab_instances};
    ByNode<Label> tags_{scene_.tags};
    ByNode<Label> id_names_{scene_.id_names};
    ByNode<Label> owner_ids_{scene_.owner_ids};
    ByNode<Terrain> terrains_{scene_.terrains};
    ByNode<Environment> environments_{scene_.environments};
    ByNode<LightmapUse> lightmap_uses_{scene_.lightmap_uses};
    ByNode<ReflectionProbe> probes_{scene_.reflection_probes};
    ByNode<Humanoid> humanoids_{scene_.humanoids};
    ByNode<AudioSource> audio_sources_{scene_.audio_sources};
    ByNode<ParticleSystem> particle_systems_{scene_.particle_systems};
    ByNode<Text> texts_{scene_.texts};
    ByNode<UiElement> ui_elements_{scene_.ui_elements};
    ByNode<Tilemap> tilemaps_{scene_.tilemaps};
    ByNode<Line> lines_{scene_.lines};
    ByNode<Script> scripts_{scene_.scripts};
    ByNode<Animator> animators_{scene_.animators};
    ByNode<Entity> entities_{scene_.entities};
    std::map<const StateMachines*, ControllerUse> controllers_;
};

// Each gives members of `extras.unity`, as JSON without braces.
std::string extras_of(const Light& light);
std::string extras_of(const Animation& animation);
/// But for its maps.
std::string extras_of(const Material& material);

} // namespace unprefab
