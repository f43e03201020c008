#pragma once

#include "assets/avatar/human_bones.hpp"
#include "assets/hierarchy.hpp"
#include "convert/context.hpp"
#include "scene/avatar.hpp"

namespace unprefab {

/// The avatar's own hierarchy, or that of an outfit, among the nodes of a Figure.
struct Part {
    std::string_view source;
    const Hierarchy& hierarchy;
    /// The node of its first object; those of the others follow in order.
    NodeIndex first = 0;
    /// The enabled components of the objects that count.
    std::vector<const Component*> components;
    /// All no_node unless it has a humanoid Avatar of its own.
    PerBone<NodeIndex> bones{no_node};

    NodeIndex node_of(ObjectIndex object) const { return object == no_object ? no_node : first + object; }
    NodeIndex node_at(const Component& from, Value reference) const {
        return node_of(hierarchy.object_at(from, reference));
    }
};

/// An avatar with its outfits while it is put together. Until `finish`, nodes keep their numbers and may come before
/// their parents.
class Figure {
public:
    Figure(Context& context, Scene scene) : context(context), scene(std::move(scene)) {}

    Context& context;
    Scene scene;
    Avatar avatar;
    NodeIndex root = 0;
    PerBone<NodeIndex> bones{no_node};

    NodeIndex add_helper(NodeIndex parent, std::string name, Vec3 position = Vec3(0));

    Mat4 world(NodeIndex node) const;
    /// True of the node itself too.
    bool is_below(NodeIndex node, NodeIndex ancestor) const;
    /// Down from the node by names with slashes between them; no_node if there is none.
    NodeIndex follow_path(NodeIndex node, std::string_view path) const;
    bool is_human_bone(NodeIndex node) const;
    /// For each node, in order.
    std::vector<std::vector<NodeIndex>> children() const;

    /// The node stays where it is in the world.
    void move_under(NodeIndex node, NodeIndex parent);

    /// A report line about a component.
    void report(Level level, Code code, const Part& part, const Component& component, std::string message) const;

    /// The scene of what lies below the root, with the scale taken out of its bones and the avatar in it.
    /// `avatar.view_point` must be in the world's space.
    Scene finish() &&;

private:
    template <class Visit>
    void visit_avatar_nodes(Visit visit);
    void keep_used_nodes();
    void remove_scale();
    void renumber();
};

} // namespace unprefab
