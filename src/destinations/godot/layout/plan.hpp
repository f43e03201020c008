#pragma once

#include "destinations/godot/layout/prefab_trees.hpp"
#include "destinations/godot/layout/spaces.hpp"
#include "destinations/godot/tree.hpp"
#include "scene/scene.hpp"

#include <map>

namespace unprefab::godot {

/// A component that becomes a node in space.
struct Part {
    /// Of several, the first kind gives the GameObject's node its class.
    enum class Kind {
        body,
        widget,
        container,
        mesh,
        sprite,
        tilemap,
        line,
        image,
        text,
        light,
        camera,
        particles,
        sound,
        probe,
        static_body,
        area
    };

    Kind kind = Kind::body;
    /// The helper that stands for it, or else the GameObject.
    NodeIndex node = no_node;
    ObjectNumber object = no_object_number;
    /// An index into the scene's list, for the kinds that have one.
    uint32_t index = 0;
    /// It came with its GameObject, and was not added in a prefab instance.
    bool is_native = true;
    /// It has a scale or margins of its own, so its node cannot be the GameObject's.
    bool stands_apart = false;
    /// Its node is the GameObject's own.
    bool is_main = false;
    /// Godot's class.
    std::string_view type;
    TreeIndex tree_node = no_tree_node;
};

/// Whether it is heard from its place rather than everywhere.
inline bool is_spatial(const AudioSource& source) {
    return source.spatial_blend >= 0.5F;
}

Mat4 inverse_or_identity(const Mat4& matrix);

/// What becomes of one node of the scene.
struct ObjectPlan {
    /// Godot's class.
    std::string_view type = "Node3D";
    /// Sorted by kind.
    std::vector<Part> parts;
    const Body* body = nullptr;
    const Collider* character = nullptr;
    const Body2D* body_2d = nullptr;
    /// Set if it becomes a Control.
    const UiElement* element = nullptr;
    bool has_wheels = false;
    /// The nearest GameObject at or above it that has a body.
    NodeIndex body_object = no_node;

    bool has_children = false;
    bool has_native_children = false;
    bool starts_instance = false;
    bool plays_clips = false;
    /// A clip changes its transform.
    bool is_moved = false;
    /// A clip switches it on or off.
    bool is_switched = false;
    /// Its body was added to a prefab instance, and so becomes a node around it.
    bool is_wrapped = false;
    /// Set for a bone: its index in the skeleton of `host`.
    std::optional<uint32_t> bone;
    NodeIndex host = no_node;

    /// What its children hang on. A bone has one only if something needs it.
    TreeIndex node = no_tree_node;
    /// What carries its transform: the wrapper, or else `node`.
    TreeIndex outer = no_tree_node;

    const Part* find(Part::Kind kind) const;
    const Part* main_part() const;
    /// Gravity or a script moves it, and Godot's physics then allows no scale.
    bool is_simulated() const {
        return !bone &&
               (character || (body && !body->is_kinematic) || (body_2d && body_2d->kind == Body2D::Kind::dynamic));
    }
};

/// The bones below one GameObject, its host.
struct Skeleton {
    /// Parents come first. The host may be among them, for vertices that follow no other bone.
    std::vector<NodeIndex> bones;
    std::vector<std::string> names;
    TreeIndex node = no_tree_node;
};

/// Decides which Godot nodes a scene's objects become. An instance keeps the classes of its prefab where it can, since
/// Godot cannot override those. `no_node` stands for the root of a whole scene.
class Plan {
public:
    /// `is_prefab` says that other scenes may hold instances of this one.
    Plan(const Scene& scene, const PrefabTrees& prefabs, bool is_prefab);

    ObjectPlan& operator[](NodeIndex node) { return objects_[slot_of(node)]; }
    const ObjectPlan& operator[](NodeIndex node) const { return objects_[slot_of(node)]; }

    /// Whether the same innermost prefab instance holds both.
    bool came_together(ObjectNumber a, ObjectNumber b) const { return instance_of(a) == instance_of(b); }
    /// The GameObject whose body a solid collider belongs to, or no_node.
    template <class AnyCollider>
    NodeIndex body_of(const AnyCollider& collider) const {
        return collider.is_trigger ? no_node : (*this)[collider.node].body_object;
    }
    /// It keeps the list sorted. For the parts that other files find.
    void add_part(Part part);
    NodeIndex common_ancestor(NodeIndex a, NodeIndex b) const;
    /// Whether a clip or a skeleton can move one against the other.
    bool can_move_apart(NodeIndex a, NodeIndex b) const;
    /// From the space of `node` to that of `space`.
    Mat4 relative(NodeIndex space, NodeIndex node) const;

    /// By host.
    std::map<NodeIndex, Skeleton> skeletons;
    /// For each of the scene's skins.
    std::vector<NodeIndex> hosts;

private:
    /// no_node wraps round to 0, so a parent's slot is always the lower.
    static uint32_t slot_of(NodeIndex node) { return node + 1; }
    /// 0 for none.
    uint32_t instance_of(ObjectNumber object) const { return object < instances_.size() ? instances_[object] : 0; }

    void note_structure();
    void find_parts();
    template <class AnyCollider>
    void find_collider_parts(const std::vector<AnyCollider>& colliders);
    void choose_class(NodeIndex object, std::string_view class_in_prefab, bool is_prefab);

    const Scene& scene_;
    std::vector<ObjectPlan> objects_;
    /// For each object number, the innermost instance that holds it, counted from 1.
    std::vector<uint32_t> instances_;
};

} // namespace unprefab::godot
