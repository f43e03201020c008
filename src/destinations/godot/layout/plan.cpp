#include "destinations/godot/layout/plan.hpp"

#include "destinations/godot/layout/bones.hpp"
#include "destinations/godot/layout/drawing_parts.hpp"
#include "scene/node_tree.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

std::string_view class_of_body(const ObjectPlan& object) {
    // In the order of Body2D::Kind.
    constexpr std::string_view flat[] = {"RigidBody2D", "AnimatableBody2D", "StaticBody2D"};
    if (object.body_2d) return flat[static_cast<int>(object.body_2d->kind)];
    if (!object.is_simulated()) return "AnimatableBody3D";
    if (object.character) return "CharacterBody3D";
    return object.has_wheels ? "VehicleBody3D" : "RigidBody3D";
}

/// Drawings and UI have theirs already.
std::string_view class_of_part(const Scene& scene, const ObjectPlan& object, const Part& part) {
    using enum Part::Kind;
    // In the order of Light::Kind.
    constexpr std::string_view lights[] = {"DirectionalLight3D", "OmniLight3D", "SpotLight3D", "SpotLight3D"};
    switch (part.kind) {
    case body: return class_of_body(object);
    case mesh: return "MeshInstance3D";
    case light: return lights[static_cast<int>(scene.lights[scene.nodes[part.node].light.value_or(0)].kind)];
    case camera: return scene.is_flat ? "Camera2D" : "Camera3D";
    case particles: return "GPUParticles3D";
    case sound: return scene.is_flat ? "AudioStreamPlayer2D" : "AudioStreamPlayer3D";
    case probe: return "ReflectionProbe";
    case static_body: return scene.is_flat ? "StaticBody2D" : "StaticBody3D";
    case area: return scene.is_flat ? "Area2D" : "Area3D";
    default: return part.type;
    }
}

/// Whether a node of the class does nothing once its properties are the usual ones.
bool is_idle_when_bare(std::string_view type) {
    constexpr std::string_view types[] = {
        "Node3D", "MeshInstance3D", "AudioStreamPlayer3D", "StaticBody3D", "Area3D",  "Sprite3D",    "Label3D",
        "Node2D", "Sprite2D",       "StaticBody2D",        "Area2D",       "Control", "TextureRect", "NinePatchRect",
        "Label",  "ColorRect"};
    return std::ranges::count(types, type) != 0;
}

} // namespace

const Part* ObjectPlan::find(Part::Kind kind) const {
    const auto found = std::ranges::find(parts, kind, &Part::kind);
    return found == parts.end() ? nullptr : &*found;
}

const Part* ObjectPlan::main_part() const {
    const auto found = std::ranges::find(parts, true, &Part::is_main);
    return found == parts.end() ? nullptr : &*found;
}

Plan::Plan(const Scene& scene, const PrefabTrees& prefabs, bool is_prefab)
    : scene_(scene), objects_(scene.nodes.size() + 1) {
    note_structure();
    find_parts();
    find_drawing_parts(scene, *this);
    find_ui_parts(scene, *this);
    find_collider_parts(scene.colliders);
    if (scene.is_flat) find_collider_parts(scene.colliders_2d);
    find_bones(scene, *this);
    for (NodeIndex object = 0; object < scene.nodes.size(); ++object)
        choose_class(object, prefabs.class_of(scene.nodes[object].object), is_prefab);
}

void Plan::note_structure() {
    uint32_t number = 0;
    for (const PrefabInstance& instance : scene_.prefab_instances) {
        instances_.resize(std::max<size_t>(instances_.size(), instance.first_object + instance.object_count));
        std::fill_n(instances_.begin() + instance.first_object, instance.object_count, ++number);
        (*this)[instance.node].starts_instance = true;
    }
    for (const Node& node : scene_.nodes) {
        if (node.is_helper || !node.is_written || node.parent == no_node) continue;
        (*this)[node.parent].has_children = true;
        (*this)[node.parent].has_native_children |= came_together(node.object, scene_.nodes[node.parent].object);
    }
    for (const Animation& animation : scene_.animations) {
        (*this)[animation.node].plays_clips = true;
        for (const Track& track : animation.tracks) {
            (*this)[track.node].is_moved |= track.property <= Track::Property::scale;
            (*this)[track.node].is_switched |= track.property == Track::Property::visibility;
        }
    }
}

void Plan::add_part(Part part) {
    if (!scene_.nodes[part.node].is_written) return;
    const NodeIndex owner = owner_of(scene_, part.node);
    if (part.object == no_object_number) part.object = scene_.nodes[part.node].object;
    part.is_native = came_together(part.object, scene_.nodes[owner].object);
    std::vector<Part>& parts = (*this)[owner].parts;
    parts.insert(std::ranges::upper_bound(parts, part.kind, {}, &Part::kind), part);
}

void Plan::find_parts() {
    using enum Part::Kind;
    for (const Body& rigid : scene_.bodies) (*this)[rigid.node].body = &rigid;
    for (const Collider& collider : scene_.colliders)
        if (collider.slope_limit) (*this)[owner_of(scene_, collider.node)].character = &collider;
    for (const Body2D& flat : scene_.bodies_2d) (*this)[flat.node].body_2d = scene_.is_flat ? &flat : nullptr;
    for (NodeIndex index = 0; index < scene_.nodes.size(); ++index) {
        const Node& node = scene_.nodes[index];
        ObjectPlan& plan = (*this)[index];
        plan.body_object = plan.body || plan.character || plan.body_2d ? index : (*this)[node.parent].body_object;
        if (plan.body_object == index)
            add_part({body, index,
                      plan.character ? scene_.nodes[plan.character->node].object
                      : plan.body    ? plan.body->object
                                     : plan.body_2d->object});
        if (node.mesh && !node.instances && !scene_.is_flat) add_part({mesh, index});
        if (node.light && !scene_.is_flat) add_part({light, index});
        if (node.camera) add_part({camera, index});
    }
    for (const Wheel& wheel : scene_.wheels) (*this)[(*this)[wheel.node].body_object].has_wheels = true;
    for (uint32_t i = 0; i < scene_.particle_systems.size() && !scene_.is_flat; ++i)
        add_part({.kind = particles, .node = scene_.particle_systems[i].node, .index = i});
    for (uint32_t i = 0; i < scene_.audio_sources.size(); ++i)
        if (is_spatial(scene_.audio_sources[i]))
            add_part({.kind = sound, .node = scene_.audio_sources[i].node, .index = i});
    for (uint32_t i = 0; i < scene_.reflection_probes.size() && !scene_.is_flat; ++i)
        add_part({.kind = probe, .node = scene_.reflection_probes[i].node, .index = i});
}

/// All solid colliders of an object that has no body share one static body, and all its triggers one area.
template <class AnyCollider>
void Plan::find_collider_parts(const std::vector<AnyCollider>& colliders) {
    for (const AnyCollider& collider : colliders) {
        const NodeIndex owner = owner_of(scene_, collider.node);
        if (!scene_.nodes[collider.node].is_written || body_of(collider) != no_node) continue;
        const bool is_native = came_together(scene_.nodes[collider.node].object, scene_.nodes[owner].object);
        const Part::Kind kind = collider.is_trigger ? Part::Kind::area : Part::Kind::static_body;
        const bool is_first = !(*this)[owner].find(kind);
        if (is_first) add_part({kind, owner});
        Part& part = *std::ranges::find((*this)[owner].parts, kind, &Part::kind);
        part.is_native = is_native || (!is_first && part.is_native);
    }
}

void Plan::choose_class(NodeIndex object, std::string_view class_in_prefab, bool is_prefab) {
    ObjectPlan& plan = (*this)[object];
    for (Part& part : plan.parts) part.type = class_of_part(scene_, plan, part);
    if (plan.bone) return;
    plan.type = plan.element ? "Control" : scene_.is_flat ? "Node2D" : "Node3D";
    const Space space = space_of(plan.type);
    const Part* body = plan.find(Part::Kind::body);
    plan.is_wrapped = body && !body->is_native && plan.starts_instance && !plan.element;
    const auto can_be_main = [&](const Part& part) {
        const Node& node = scene_.nodes[part.node];
        if (space_of(part.type) != space || part.stands_apart) return false;
        if (part.kind == Part::Kind::body) return !plan.is_wrapped;
        if (plan.element) return part.is_native;
        // Their children would have to undo their scale or turn.
        if (part.kind >= Part::Kind::sprite && part.kind <= Part::Kind::text)
            return part.is_native && !plan.has_native_children && plan.parts.size() == 1;
        // These do not stand where their object does, so they cannot carry its children.
        if (node.skin || part.kind == Part::Kind::probe || (node.mesh && node.local.position != Vec3(0)))
            return part.is_native && !plan.has_native_children;
        // Hiding its node would hide the children too. In a prefab, an instance may show it again.
        return part.is_native && (is_prefab || !plan.has_children || part.node == object || !node.is_hidden);
    };
    auto main = std::ranges::find_if(plan.parts, can_be_main);
    if (!class_in_prefab.empty() && space_of(class_in_prefab) == space && (!body || plan.is_wrapped)) {
        const auto inherited = std::ranges::find_if(plan.parts, [&](const Part& part) {
            return &part != body && !part.stands_apart && part.type == class_in_prefab;
        });
        if (inherited != plan.parts.end() || is_idle_when_bare(class_in_prefab)) {
            main = inherited;
            plan.type = class_in_prefab;
        }
    }
    if (main == plan.parts.end()) return;
    main->is_main = true;
    plan.type = main->type;
}

NodeIndex Plan::common_ancestor(NodeIndex a, NodeIndex b) const {
    while (a != b) {
        NodeIndex& lower = slot_of(a) > slot_of(b) ? a : b;
        lower = scene_.nodes[lower].parent;
    }
    return a;
}

bool Plan::can_move_apart(NodeIndex a, NodeIndex b) const {
    const NodeIndex ancestor = common_ancestor(a, b);
    for (const NodeIndex start : {a, b})
        for (NodeIndex node = start; node != ancestor; node = scene_.nodes[node].parent)
            if (const ObjectPlan& plan = (*this)[node]; plan.is_moved || plan.bone || plan.is_simulated()) return true;
    return false;
}

Mat4 Plan::relative(NodeIndex space, NodeIndex node) const {
    const NodeIndex ancestor = common_ancestor(space, node);
    const auto to_ancestor = [&](NodeIndex from) {
        Mat4 matrix(1);
        for (; from != ancestor; from = scene_.nodes[from].parent) matrix = scene_.nodes[from].local.matrix() * matrix;
        return matrix;
    };
    return space == ancestor ? to_ancestor(node) : inverse_or_identity(to_ancestor(space)) * to_ancestor(node);
}

Mat4 inverse_or_identity(const Mat4& matrix) {
    const Mat4 inverse(glm::inverse(glm::dmat4(matrix)));
    return is_finite(inverse[0] + inverse[1] + inverse[2] + inverse[3]) ? inverse : Mat4(1);
}

} // namespace unprefab::godot
