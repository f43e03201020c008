#include "convert/families.hpp"

#include "convert/animation/animations.hpp"
#include "convert/avatar/links.hpp"
#include "convert/camera.hpp"
#include "convert/effects.hpp"
#include "convert/humanoid/humanoid.hpp"
#include "convert/light.hpp"
#include "convert/lighting/lighting.hpp"
#include "convert/mesh/renderers.hpp"
#include "convert/physics.hpp"
#include "convert/prefab_instances.hpp"
#include "convert/scripts.hpp"
#include "convert/terrain/terrain.hpp"
#include "convert/unconverted.hpp"

#include "convert/animation/timeline_reader.hpp"
#include "convert/animation/timelines.hpp"
#include "convert/drawings/draw_order.hpp"
#include "convert/drawings/lines.hpp"
#include "convert/drawings/sprites.hpp"
#include "convert/drawings/tilemaps.hpp"
#include "convert/joints.hpp"
#include "convert/navigation.hpp"
#include "convert/physics_2d.hpp"
#include "convert/text/texts.hpp"
#include "convert/ui/ui.hpp"
#include "convert/unused_settings.hpp"

#include <algorithm>
#include <variant>

namespace unprefab {
namespace {

/// A phase may count on all that the earlier ones have put in the scene.
enum class Phase {
    /// Settles which objects are converted: a clip can switch on an inactive one.
    objects,
    /// Moves the objects of canvases to their places.
    layout,
    /// Gives nodes the meshes that a bake may light.
    meshes,
    /// Lighting, and what is drawn without it.
    lighting,
    /// All that stands on its own.
    components,
    /// What refers to nodes, meshes and lights.
    references,
};

/// For a family whose components depend on each other, or are best converted together.
using ConvertAll = void (*)(SceneBuilder&);
/// Called for each component of a converted object, in the hierarchy's order. It may throw Error.
using ConvertOne = void (*)(SceneBuilder&, const Component&);

struct Family {
    std::vector<ClassId> classes;
    Phase phase;
    std::variant<ConvertAll, ConvertOne> run;
};

const std::vector<Family>& families() {
    using enum ClassId;
    static const std::vector<Family> table{
        {{transform, rect_transform}, Phase::objects, add_prefab_instances},
        {{playable_director}, Phase::objects, read_timelines},
        {{animator, animation}, Phase::objects, find_players},
        {{transform}, Phase::objects, decide_flatness},
        {{canvas, canvas_renderer, canvas_group}, Phase::layout, convert_ui},
        {{mesh_filter, mesh_renderer, skinned_mesh_renderer, lod_group}, Phase::meshes, convert_renderers},
        {{terrain}, Phase::meshes, convert_terrains},
        {{reflection_probe, render_settings, lightmap_settings, skybox}, Phase::lighting, convert_lighting},
        {{sprite_renderer}, Phase::lighting, convert_sprites},
        {{rigidbody, box_collider, sphere_collider, capsule_collider, character_controller, mesh_collider,
          terrain_collider},
         Phase::components,
         convert_physics},
        {{rigidbody_2d}, Phase::components, convert_body_2d},
        {{box_collider_2d, circle_collider_2d, capsule_collider_2d, polygon_collider_2d, edge_collider_2d,
          composite_collider_2d},
         Phase::components,
         convert_collider_2d},
        {{hinge_joint, fixed_joint, spring_joint, character_joint, configurable_joint},
         Phase::components,
         convert_joint},
        {{wheel_collider}, Phase::components, convert_wheel},
        {{nav_mesh_agent, nav_mesh_obstacle, off_mesh_link, mono_behaviour}, Phase::components, convert_navigation_aid},
        {{tilemap}, Phase::components, convert_tilemap},
        {{line_renderer, trail_renderer}, Phase::components, convert_line},
        {{text_mesh}, Phase::components, convert_text_mesh},
        {{light}, Phase::components, convert_light},
        {{camera}, Phase::components, convert_camera},
        {{particle_system}, Phase::components, convert_particle_system},
        {{audio_source}, Phase::components, convert_audio_source},
        {{animator}, Phase::components, describe_humanoid},
        {{sorting_group, grid, tilemap_renderer, tilemap_collider_2d}, Phase::references, order_drawings},
        {{mono_behaviour}, Phase::references, convert_scripts},
        {{animator, animation}, Phase::references, convert_animations},
        {{playable_director}, Phase::references, convert_timelines},
    };
    return table;
}

template <class Visit>
void for_each_component(const Hierarchy& hierarchy, Visit visit) {
    for (const GameObject& object : hierarchy.objects()) std::ranges::for_each(object.components, visit);
}

void run_phase(SceneBuilder& builder, Phase phase) {
    std::vector<std::pair<ClassId, ConvertOne>> by_class;
    for (const Family& family : families()) {
        if (family.phase != phase) continue;
        if (const auto* convert_all = std::get_if<ConvertAll>(&family.run))
            (*convert_all)(builder);
        else
            for (const ClassId id : family.classes) by_class.emplace_back(id, std::get<ConvertOne>(family.run));
    }
    if (by_class.empty()) return;
    for_each_component(builder.hierarchy, [&](const Component& component) {
        for (const auto& row : by_class)
            if (row.first == component.class_id && component.fields && builder.is_converted(component.owner))
                builder.attempt(component.owner, [&] { row.second(builder, component); });
    });
}

bool has_family(ClassId id) {
    return std::ranges::any_of(families(),
                               [&](const Family& family) { return std::ranges::count(family.classes, id) != 0; });
}

/// Its converter counts it only on an object that is converted.
bool is_drawing_renderer(ClassId id) {
    return id == ClassId::line_renderer || id == ClassId::trail_renderer || id == ClassId::tilemap_renderer;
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

bool comes_as_fields(ClassId id) {
    using enum ClassId;
    constexpr ClassId partly_converted[] = {
        rigidbody_2d,      box_collider_2d,       circle_collider_2d,  capsule_collider_2d, polygon_collider_2d,
        edge_collider_2d,  composite_collider_2d, tilemap_collider_2d, hinge_joint,         fixed_joint,
        spring_joint,      character_joint,       configurable_joint,  wheel_collider,      nav_mesh_agent,
        nav_mesh_obstacle, off_mesh_link};
    return std::ranges::count(partly_converted, id) != 0 || (!has_family(id) && !has_no_line_of_its_own(id));
}

void convert_families(SceneBuilder& builder) {
    for (const Phase phase :
         {Phase::objects, Phase::layout, Phase::meshes, Phase::lighting, Phase::components, Phase::references})
        run_phase(builder, phase);
    for_each_component(builder.hierarchy, [&](const Component& component) {
        const bool serves_avatar = builder.context.settings.avatars && is_linking_constraint(component.class_id);
        if (!serves_avatar && (!has_family(component.class_id) || !component.fields))
            report_unconverted(builder, component);
        else if (!builder.is_converted(component.owner) && is_drawing_renderer(component.class_id))
            builder.context.report.count("renderers", false);
    });
    report_navigation_meshes(builder);
    report_unused_settings(builder);
    report_inactive_objects(builder);
}

} // namespace unprefab
