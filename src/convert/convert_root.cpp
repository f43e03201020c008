#include "convert/convert_root.hpp"
#include "assets/prefab/prefabs.hpp"
#include "convert/animation/animations.hpp"
#include "convert/avatar/links.hpp"
#include "convert/camera.hpp"
#include "convert/effects.hpp"
#include "convert/humanoid/humanoid.hpp"
#include "convert/light.hpp"
#include "convert/lighting/lighting.hpp"
#include "convert/mesh/mesh.hpp"
#include "convert/mesh/renderers.hpp"
#include "convert/permanent_ids.hpp"
#include "convert/physics.hpp"
#include "convert/scene_builder.hpp"
#include "convert/scripts.hpp"
#include "convert/sprites.hpp"
#include "convert/terrain/terrain.hpp"
#include "convert/unconverted.hpp"
#include "scene/passes.hpp"

#include <algorithm>

namespace unprefab {
namespace {

struct ComponentConverter {
    ClassId class_id;
    /// Null for a class that one of the whole-hierarchy steps in `convert_hierarchy` deals with.
    void (*convert)(SceneBuilder&, const Component&);
};

constexpr ComponentConverter component_converters[] = {
    {ClassId::transform, nullptr},
    {ClassId::rect_transform, nullptr},
    {ClassId::mesh_filter, nullptr},
    {ClassId::mesh_renderer, nullptr},
    {ClassId::skinned_mesh_renderer, nullptr},
    {ClassId::lod_group, nullptr},
    {ClassId::light, convert_light},
    {ClassId::camera, convert_camera},
    {ClassId::mono_behaviour, nullptr},
    {ClassId::sprite_renderer, nullptr},
    {ClassId::rigidbody, nullptr},
    {ClassId::box_collider, nullptr},
    {ClassId::sphere_collider, nullptr},
    {ClassId::capsule_collider, nullptr},
    {ClassId::character_controller, nullptr},
    {ClassId::mesh_collider, nullptr},
    {ClassId::terrain_collider, nullptr},

    {ClassId::particle_system, convert_particle_system},
    {ClassId::audio_source, convert_audio_source},
    {ClassId::terrain, nullptr},
    {ClassId::reflection_probe, nullptr},
    {ClassId::animator, describe_humanoid},
    {ClassId::animation, nullptr},
};

void convert_components(SceneBuilder& builder) {
    for (ObjectIndex object = 0; object < builder.hierarchy.objects().size(); ++object) {
        for (const Component& component : builder.hierarchy[object].components) {
            if (builder.context.settings.avatars && is_linking_constraint(component.class_id)) continue;
            const auto* converter =
                std::ranges::find(component_converters, component.class_id, &ComponentConverter::class_id);
            if (converter == std::end(component_converters) || !component.fields)
                report_unconverted(builder, component);
            else if (converter->convert && builder.is_converted(object))
                builder.attempt(object, [&] { converter->convert(builder, component); });
        }
    }
    report_navigation_meshes(builder);
}

void report_inactive_objects(const SceneBuilder& builder) {
    for (ObjectIndex object = 0; object < builder.hierarchy.objects().size(); ++object) {
        const ObjectIndex parent = builder.hierarchy[object].parent;
        if (!builder.is_converted(object) && (parent == no_object || builder.is_converted(parent)))
            builder.inform(Code::not_drawn, object,
                           "an inactive object was left out with all below it; --inactive keep writes it");
    }
}

} // namespace

Scene convert_hierarchy(Context& context, Prefabs& prefabs, const Root& root, const Hierarchy& hierarchy,
                        IdRegistry::Turn& turn) {
    SceneBuilder builder(context, root, hierarchy, [&](SceneBuilder& made) { assign_permanent_ids(made, turn); });
    const std::vector<Player> players = find_players(builder);
    convert_renderers(builder);
    convert_terrains(builder, prefabs);
    convert_lighting(builder);
    convert_sprites(builder);
    convert_physics(builder, prefabs);
    convert_components(builder);
    convert_scripts(builder);
    convert_animations(builder, players);
    report_inactive_objects(builder);
    if (context.settings.instancing) gather_instances(builder.scene);
    return std::move(builder.scene);
}

Hierarchy load_hierarchy(Prefabs& prefabs, const Root& root) {
    return root.kind == RootKind::scene ? prefabs.load_scene(*root.key.asset) : prefabs.load_prefab(root.key);
}

Scene convert_root(Context& context, Prefabs& prefabs, const Root& root, IdRegistry::Turn& turn) {
    if (root.is_mesh) return convert_lone_mesh(context, root.key);
    return convert_hierarchy(context, prefabs, root, load_hierarchy(prefabs, root), turn);
}

} // namespace unprefab
