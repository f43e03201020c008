#include "convert/avatar/avatar.hpp"

#include "convert/avatar/face.hpp"
#include "convert/avatar/outfits.hpp"
#include "convert/avatar/springs.hpp"
#include "convert/convert_root.hpp"
#include "convert/humanoid/rig.hpp"
#include "scene/mesh_edits.hpp"
#include "scene/node_tree.hpp"
#include "scene/renumbering.hpp"

#include "convert/avatar/meta.hpp"
#include "convert/avatar/univrm.hpp"
#include "convert/avatar/wardrobe/dressing.hpp"

#include <algorithm>
#include <deque>

namespace unprefab {
namespace {

bool is_active(const Hierarchy& hierarchy, const Root& root, ObjectIndex object) {
    for (; object != no_object; object = hierarchy[object].parent)
        if (!hierarchy[object].is_active_self && (object != 0 || root.kind == RootKind::scene)) return false;
    return true;
}

bool has_mesh_below(const Hierarchy& hierarchy, ObjectIndex top) {
    return std::ranges::any_of(
        hierarchy.objects().subspan(top, hierarchy[top].subtree_end - top), [](const GameObject& object) {
            return object.find(ClassId::skinned_mesh_renderer) || object.find(ClassId::mesh_renderer);
        });
}

/// The first active humanoid with a descriptor, or else the first.
std::optional<HumanRig> find_humanoid(Context& context, const Hierarchy& hierarchy, const Root& root) {
    std::optional<HumanRig> first;
    std::optional<Error> fault;
    for (ObjectIndex object = 0; object < hierarchy.objects().size(); ++object) {
        if (!hierarchy[object].find(ClassId::animator)) continue;
        if (!is_active(hierarchy, root, object) || !has_mesh_below(hierarchy, object)) continue;
        try {
            std::optional<HumanRig> rig = rig_of(context, hierarchy, object);
            if (rig && std::ranges::any_of(hierarchy[object].components, is_avatar_descriptor)) return rig;
            if (rig && !first) first.emplace(std::move(*rig));
        } catch (const Error& error) {
            fault = error;
        }
    }
    if (!first && fault) context.report.add(Level::warning, *fault, {root.source});
    return first;
}

/// Takes out of a converted hierarchy what is not below `top` and what VRChat strips, and lists what remains.
Part part_of(Figure& figure, const Root& root, const Hierarchy& hierarchy, NodeIndex first, ObjectIndex top) {
    Part part{root.source, hierarchy, first};
    const size_t object_count = hierarchy.objects().size();
    std::vector<bool> counts(figure.scene.nodes.size() - first);
    for (ObjectIndex object = 0; object < counts.size(); ++object) {
        Node& node = figure.scene.nodes[first + object];
        const ObjectIndex parent = object < object_count ? hierarchy[object].parent : node.parent - first;
        const bool is_inside = parent < object && counts[parent];
        counts[object] = object == top || (is_inside && (object >= object_count || !is_editor_only(hierarchy[object])));
        if (!counts[object]) {
            if (node.mesh)
                figure.context.report.inform(Code::not_drawn, {root.source, node.name},
                                             "a mesh beside the avatar, or tagged EditorOnly, was left out");
            node = {.name = node.name, .parent = node.parent, .local = node.local, .is_written = false};
        } else if (object < object_count && is_active(hierarchy, root, object)) {
            for (const Component& component : hierarchy[object].components)
                if (component.is_enabled()) part.components.push_back(&component);
        }
    }
    std::vector<bool> is_left_out(first);
    for (const bool is_part : counts) is_left_out.push_back(!is_part);
    remove_components(figure.scene, is_left_out);
    return part;
}

/// Without what belongs to a scene as a whole.
Scene scene_of_part(Context& context, const Root& root, const Hierarchy& hierarchy) {
    Scene scene = convert_hierarchy(context, root, hierarchy);
    scene.environments.clear();
    std::erase_if(scene.scripts, [](const Script& script) { return script.node == no_node; });
    return scene;
}

void take_bones(Part& part, const HumanRig& rig) {
    for (const HumanBone bone : human_bones()) part.bones[bone] = part.node_of(rig[bone]);
}

/// It keeps the size that it has in its scene.
void stand_at_origin(Figure& figure, const HumanRig& rig) {
    const Vec3 scale = Transform::of(figure.world(figure.root)).scale;
    Node& root = figure.scene.nodes[figure.root];
    root.parent = no_node;
    root.local = {.rotation = figure.context.settings.mirror(rig.avatar.skeleton[0].local.rotation), .scale = scale};
}

void strike_t_pose(Figure& figure, const HumanRig& rig) {
    for (uint32_t node = 1; node < rig.objects.size(); ++node) {
        if (rig.objects[node] == no_object) continue;
        const Transform pose = figure.context.settings.mirror(rig.avatar.skeleton[node].local);
        Transform& local = figure.scene.nodes[rig.objects[node]].local;
        local.rotation = pose.rotation;
        if (node == rig.avatar.nodes[HumanBone::hips]) local.position = pose.position;
    }
}

/// Unity's automatic mapping often takes a strand of hair for the jaw.
void unmap_swinging_jaw(Figure& figure) {
    NodeIndex& jaw = figure.bones[HumanBone::jaw];
    for (const Spring& spring : figure.avatar.springs)
        if (std::ranges::count(spring.joints, jaw, &Spring::Joint::node) != 0) jaw = no_node;
}

} // namespace

bool has_avatar(Context& context, const Root& root) {
    if (!root.is_mesh && find_humanoid(context, load_hierarchy(context, root), root)) return true;
    context.report.inform(Code::not_converted, {root.source},
                          "no VRM is written, since it has no active humanoid Animator with a mesh");
    return false;
}

Scene convert_avatar(Context& context, const Root& root, std::span<const Root> outfits) {
    std::deque<Hierarchy> hierarchies;
    Hierarchy& body = hierarchies.emplace_back(load_hierarchy(context, root));
    const std::optional<HumanRig> rig = find_humanoid(context, body, root);
    if (!rig) fail(Code::unsupported, "it has no humanoid Animator, which a VRM needs");

    std::vector<Hierarchy*> staged{&body};
    for (const Root& outfit : outfits) staged.push_back(&hierarchies.emplace_back(load_hierarchy(context, outfit)));
    const Stage stage(context, root.source, std::move(staged), rig->objects.front());
    const Wardrobe wardrobe = read_wardrobe(stage);
    switch_objects(stage, wardrobe.worn);

    Figure figure(context, scene_of_part(context, root, body));
    figure.root = rig->objects.front();
    std::vector<Part> parts{part_of(figure, root, body, 0, figure.root)};
    take_bones(parts.front(), *rig);
    figure.bones = parts.front().bones;
    stand_at_origin(figure, *rig);
    for (Root outfit : outfits) {
        outfit.number = root.number;
        const Hierarchy& hierarchy = hierarchies[parts.size()];
        const NodeIndex first = append_below(figure.scene, figure.root, scene_of_part(context, outfit, hierarchy));
        Part& part = parts.emplace_back(part_of(figure, outfit, hierarchy, first, 0));
        context.report.attempt(Level::info, {outfit.source}, [&] {
            if (const std::optional<HumanRig> own = rig_of(context, hierarchy, 0)) take_bones(part, *own);
        });
    }

    if (std::ranges::any_of(body.objects(),
                            [](const GameObject& object) { return object.find(ClassId::mono_behaviour); }))
        context.report.inform(
            Code::not_converted, {root.source},
            "of its scripts only VRChat's, UniVRM's, Dynamic Bone's, Modular Avatar's and VRCFury's act on the VRM, as "
            "far as the manual lists them");
    std::vector<Expression> gesture_faces = dress(figure, parts, stage, wardrobe);
    drop_idle_joints(figure.scene);
    for (const Part& part : parts) {
        read_springs(figure, part);
        read_univrm_constraints(figure, part);
    }
    unmap_swinging_jaw(figure);
    put_on_outfits(figure, parts);
    strike_t_pose(figure, *rig);
    read_face(figure, parts.front(), std::move(gesture_faces));
    link_expressions(figure, parts, wardrobe.shape_links);
    read_meta(figure, parts.front());

    return std::move(figure).finish();
}

} // namespace unprefab
