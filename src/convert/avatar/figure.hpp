#pragma once

#include "assets/avatar/human_bones.hpp"
#include "assets/hierarchy.hpp"
#include "convert/context.hpp"
#include "scene/avatar.hpp"
#include "scene/node_tree.hpp"

namespace unprefab {

/// The avatar's own hierarchy, or that of an outfit, among the nodes of a Figure.
struct Part {
    std::string source;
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

    Mat4 world(NodeIndex node) const { return world_matrix(scene, node); }
    /// In the world, along its longest axis.
    float scale_of(NodeIndex node) const;
    /// True of the node itself too.
    bool is_below(NodeIndex node, NodeIndex ancestor) const { return unprefab::is_below(scene, node, ancestor); }
    /// Down from the node by names with slashes between them; no_node if there is none.
    NodeIndex follow_path(NodeIndex node, std::string_view path) const;
    bool is_human_bone(NodeIndex node) const;

    /// The node stays where it is in the world.
    void move_under(NodeIndex node, NodeIndex parent);

    /// A report line about a component.
    void report(Level level, Code code, const Part& part, const Component& component, std::string message) const;

    /// The scene of what lies below the root, with the avatar in it.
    Scene finish() &&;

private:
    void keep_used_nodes();
};

} // namespace unprefab
