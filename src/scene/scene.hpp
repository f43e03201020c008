#pragma once

#include "scene/animation.hpp"
#include "scene/avatar.hpp"
#include "scene/effects.hpp"
#include "scene/joints.hpp"
#include "scene/light.hpp"
#include "scene/lighting.hpp"
#include "scene/lod_group.hpp"
#include "scene/navigation.hpp"
#include "scene/permanent_id.hpp"
#include "scene/physics.hpp"
#include "scene/physics_2d.hpp"
#include "scene/prefab_instance.hpp"
#include "scene/script.hpp"
#include "scene/sprites.hpp"
#include "scene/terrain.hpp"
#include "scene/text.hpp"
#include "scene/ui.hpp"

namespace unprefab {

/// The scene model: right-handed, Y up, in metres, V downwards, counter-clockwise fronts, linear colours.

struct Instances;

struct Node {
    std::string name;
    /// Siblings keep the order of their indices. A parent's index is lower than its children's.
    NodeIndex parent = no_node;
    Transform local;
    /// Otherwise destinations leave it out. The parent of a written node is written.
    bool is_written = true;
    /// Hides the descendants too.
    bool is_hidden = false;
    /// It stands for no GameObject.
    bool is_helper = false;
    /// Of its renderer.
    ShadowMode shadows = ShadowMode::on;

    // Indices into the Scene's lists.
    std::optional<uint32_t> mesh;
    std::optional<uint32_t> skin;
    std::optional<uint32_t> light;
    std::optional<uint32_t> camera;
    /// Empty, or one for each morph target of the mesh.
    std::vector<float> morph_weights;
    /// Set when the mesh is drawn many times, and not at the node itself.
    std::shared_ptr<const Instances> instances;

    /// All zero for a node that has none.
    PermanentId id{};
    /// Of the GameObject, or of the component that a helper stands for.
    ObjectNumber object = no_object_number;
    uint32_t layer = 0;
    int32_t sorting_order = 0;
};

/// A text that belongs to a node.
struct Label {
    NodeIndex node = no_node;
    std::string text;
};

struct Scene {
    std::string name;
    std::vector<Node> nodes;

    // What nodes and components refer to by index.
    std::vector<Mesh> meshes;
    std::vector<Skin> skins;
    std::vector<Light> lights;
    std::vector<Camera> cameras;
    std::vector<Lightmap> lightmaps;
    std::vector<SourceAsset> prefabs;

    // Components: each names its `node`. `for_each_component_list` knows them all.
    /// An instance comes before those inside it.
    std::vector<PrefabInstance> prefab_instances;
    std::vector<Label> tags;
    /// The names that `--name-id` spelled into ids.
    std::vector<Label> id_names;
    /// For helpers that do not stand below their GameObject: its id.
    std::vector<Label> owner_ids;
    /// Meshes that cast shadows and are not drawn, at most one for a node.
    std::vector<PlacedMesh> shadow_casters;
    std::vector<LodGroup> lod_groups;
    std::vector<Terrain> terrains;
    std::vector<Environment> environments;
    std::vector<LightmapUse> lightmap_uses;
    std::vector<ReflectionProbe> reflection_probes;
    std::vector<PostProcessVolume> volumes;
    std::vector<Collider> colliders;
    std::vector<Body> bodies;
    std::vector<Joint> joints;
    std::vector<Wheel> wheels;
    std::vector<Body2D> bodies_2d;
    std::vector<Collider2D> colliders_2d;
    std::vector<NavigationAid> navigation_aids;
    std::vector<SpriteRenderer> sprites;
    std::vector<Tilemap> tilemaps;
    std::vector<Line> lines;
    std::vector<DrawOrder> draw_orders;
    std::vector<Text> texts;
    /// Parents come first.
    std::vector<UiElement> ui_elements;
    std::vector<AudioSource> audio_sources;
    std::vector<ParticleSystem> particle_systems;
    std::vector<Script> scripts;
    std::vector<Entity> entities;
    std::vector<Animation> animations;
    std::vector<Animator> animators;
    std::vector<Humanoid> humanoids;

    std::optional<Avatar> avatar;
    /// It belongs to a 2D game: nothing in it is solid or drawn in three dimensions.
    bool is_flat = false;
};

/// Calls `visit` with a pointer to each of Scene's lists of components.
template <class Visit>
void for_each_component_list(Visit visit) {
    const auto each = [&](auto... lists) { (visit(lists), ...); };
    each(&Scene::prefab_instances, &Scene::tags, &Scene::id_names, &Scene::owner_ids, &Scene::shadow_casters,
         &Scene::lod_groups, &Scene::terrains, &Scene::environments, &Scene::lightmap_uses, &Scene::reflection_probes,
         &Scene::volumes, &Scene::colliders, &Scene::bodies, &Scene::audio_sources, &Scene::particle_systems,
         &Scene::scripts, &Scene::entities, &Scene::animations, &Scene::animators, &Scene::humanoids);
    each(&Scene::joints, &Scene::wheels, &Scene::bodies_2d, &Scene::colliders_2d, &Scene::navigation_aids,
         &Scene::sprites, &Scene::tilemaps, &Scene::lines, &Scene::draw_orders, &Scene::texts, &Scene::ui_elements);
}

} // namespace unprefab
