#include "convert/lone_object.hpp"

#include "scene/node_tree.hpp"
#include "scene/renumbering.hpp"

namespace unprefab {
namespace {

const Component* clip_player_of(const GameObject& object) {
    const Component* animator = object.find(ClassId::animator);
    return animator ? animator : object.find(ClassId::animation);
}

/// The object itself, unless its skins have bones elsewhere. Then the nearest above them all that plays clips.
ObjectIndex top_of_rig(const Hierarchy& hierarchy, ObjectIndex object) {
    ObjectIndex top = object;
    for (ObjectIndex below = object; below < hierarchy[object].subtree_end; ++below) {
        const Component* skin = hierarchy[below].find(ClassId::skinned_mesh_renderer);
        if (!skin) continue;
        for (const Value reference : skin->fields["m_Bones"])
            for (const ObjectIndex bone = hierarchy.object_at(*skin, reference);
                 bone != no_object && (bone < top || bone >= hierarchy[top].subtree_end) &&
                 hierarchy[top].parent != no_object;)
                top = hierarchy[top].parent;
    }
    for (ObjectIndex above = top; top != object && above != no_object; above = hierarchy[above].parent)
        if (clip_player_of(hierarchy[above])) return above;
    return top;
}

/// Any shear is lost.
Transform placed_in(const Transform& parent, const Transform& local) {
    return {parent.matrix() * Vec4(local.position, 1), parent.rotation * local.rotation, parent.scale * local.scale};
}

} // namespace

void isolate_object(Hierarchy& hierarchy, ObjectIndex object) {
    const ObjectIndex top = top_of_rig(hierarchy, object);
    hierarchy.keep_only(object, clip_player_of(hierarchy[top]));
}

void cut_out_object(const Hierarchy& hierarchy, ObjectIndex object, bool keeps_origin, Scene& scene) {
    const NodeIndex top = top_of_rig(hierarchy, object);
    Transform above;
    for (NodeIndex node = scene.nodes[top].parent; node != no_node; node = scene.nodes[node].parent)
        above = placed_in(scene.nodes[node].local, above);
    if (!keeps_origin) above.position -= placed_in(above, scene.nodes[top].local).position;
    scene.nodes[top].local = placed_in(above, scene.nodes[top].local);
    scene.nodes[top].parent = no_node;
    for (Animation& animation : scene.animations)
        for (Track& track : animation.tracks) {
            if (track.node != top || track.property > Track::Property::scale) continue;
            Keys keys = *track.keys;
            const bool is_rotation = track.property == Track::Property::rotation;
            for (size_t first = 0; first < keys.values.size(); first += is_rotation ? 4 : 3) {
                float* value = &keys.values[first];
                const Vec3 vector(value[0], value[1], value[2]);
                const Transform key = placed_in(above, {vector, Quat(is_rotation ? value[3] : 1, vector), vector});
                const Vec4 placed = is_rotation
                                        ? Vec4(key.rotation.x, key.rotation.y, key.rotation.z, key.rotation.w)
                                        : Vec4(track.property == Track::Property::scale ? key.scale : key.position, 0);
                std::copy_n(&placed[0], is_rotation ? 4 : 3, value);
            }
            track.keys = std::make_shared<const Keys>(std::move(keys));
        }
    // An instance around the object has lost its other parts.
    std::erase_if(scene.prefab_instances,
                  [&](const PrefabInstance& instance) { return !is_below(scene, instance.node, object); });
    scene.environments.clear();
    reorder_nodes(scene, depth_first_order(scene, {&top, 1}));
}

} // namespace unprefab
