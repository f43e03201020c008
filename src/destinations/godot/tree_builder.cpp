#include "destinations/godot/tree_builder.hpp"

#include "destinations/godot/animation/players.hpp"
#include "destinations/godot/drawings/drawings.hpp"
#include "destinations/godot/layout/linking.hpp"
#include "destinations/godot/layout/objects.hpp"
#include "destinations/godot/nodes/environment.hpp"
#include "destinations/godot/nodes/joints.hpp"
#include "destinations/godot/nodes/lightmaps.hpp"
#include "destinations/godot/nodes/lights.hpp"
#include "destinations/godot/nodes/navigation.hpp"
#include "destinations/godot/nodes/physics.hpp"
#include "destinations/godot/nodes/physics_2d.hpp"
#include "destinations/godot/nodes/plants.hpp"
#include "destinations/godot/nodes/renderers.hpp"
#include "destinations/godot/nodes/scripts.hpp"
#include "destinations/godot/nodes/skeletons.hpp"
#include "destinations/godot/nodes/sounds.hpp"
#include "destinations/godot/particles/particles.hpp"
#include "destinations/godot/ui/controls.hpp"
#include "destinations/godot/ui/widgets.hpp"
#include "scene/zero_scales.hpp"

namespace unprefab::godot {
namespace {

void set_followers(Builder& builder) {
    for (const auto& [follower, target] : builder.followers)
        builder.properties(follower).set("remote_path", Variant::node_path(builder.tree.path(follower, target)),
                                         Variant::node_path(""));
}

} // namespace

Tree build_tree(Project& project, const Root& root, Scene& scene) {
    replace_zero_scales(scene);
    hang_all_meshes(scene);
    // The tops of a combined scene's parts hold GameObjects, as other helpers never do.
    for (Node& node : scene.nodes) node.is_helper &= node.parent != no_node;
    choose_controls(scene, can_be_instanced(root));
    Builder builder(project, root, scene);
    add_custom_materials(scene, builder.tree.side_products);

    for (const auto add_nodes : {add_objects, add_plants, add_physics, add_physics_2d, add_joints, add_navigation,
                                 add_drawings, add_controls, add_lights, add_cameras, add_particles, add_sounds,
                                 add_environment, add_lightmaps, add_skin_followers, add_players, add_script_holders})
        add_nodes(builder);
    link_instances(builder);
    // These need the names of nodes.
    for (const auto set_properties :
         {set_renderers, set_skins, set_followers, set_joints, set_widgets, set_lightmaps, set_players, set_scripts})
        set_properties(builder);
    return std::move(builder.tree);
}

} // namespace unprefab::godot
