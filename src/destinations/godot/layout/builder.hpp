#pragma once

#include "convert/project_settings.hpp"
#include "destinations/godot/layout/plan.hpp"
#include "destinations/godot/project.hpp"
#include "destinations/lowering.hpp"

namespace unprefab::godot {

/// Where a node of the tree stands: at a node of the scene, and from there changed by `correction`. That takes out
/// a scale which Godot does not allow, or turns a light to Godot's forward axis.
struct Frame {
    NodeIndex anchor = no_node;
    Mat4 correction{1};
};

/// A property that follows whether an object or component is switched on.
struct Switch {
    TreeIndex node = no_tree_node;
    std::string_view property;
    Variant on;
    Variant off;
};

/// A tree that is being made of a scene.
class Builder : public Lowering {
public:
    Builder(Project& project, const Root& root, Scene& scene);

    Project& project;
    const Root& root;
    const GameSettings& game;
    const PrefabTrees prefabs;
    Plan plan;
    Tree tree;
    /// For each node of the scene, whether it or one above it is hidden.
    const std::vector<bool> hidden;
    /// By the node of the scene, for those that a clip switches.
    std::multimap<NodeIndex, Switch> switches;
    /// Each RemoteTransform3D, and the node that it moves.
    std::vector<std::pair<TreeIndex, TreeIndex>> followers;

    /// These four invalidate references into the tree.
    TreeIndex add(TreeIndex parent, TreeNode node, const Frame& frame);
    /// For a node that has no place, or its parent's.
    TreeIndex add(TreeIndex parent, TreeNode node);
    /// The node that a GameObject's children and parts hang on. For a bone that is made now, if need be.
    TreeIndex node_of(NodeIndex object);
    /// Makes `target` keep its place relative to `leader`, which is not above it.
    void add_follower(TreeIndex leader, TreeIndex target);

    /// From the space of a node of the scene to that of a node of the tree.
    Mat4 to_space_of(TreeIndex space, NodeIndex node) const;
    const Frame& frame_of(TreeIndex node) const { return frames_[node]; }
    Properties& properties(TreeIndex node) { return tree.nodes[node].properties; }
    /// The part that a helper, or a GameObject's own mesh, has become.
    const Part& part_at(NodeIndex node, Part::Kind kind) const;

    /// Sets the property if `node` is off, and lets clips that switch `node` change it.
    void bind_switch(NodeIndex node, Switch effect);
    /// Hides and disables `target` with the GameObject.
    void bind_activity(NodeIndex object, TreeIndex target);
    /// Gives a renderer or light its layer, and hides it with its component.
    void bind_visibility(const Part& part);

    template <class Visit>
    void for_each_part(Part::Kind kind, Visit visit) {
        for (NodeIndex object = 0; object < scene.nodes.size(); ++object)
            for (const Part& part : plan[object].parts)
                if (part.kind == kind && part.tree_node != no_tree_node) visit(object, part);
    }

private:
    /// For each node of the tree.
    std::vector<Frame> frames_;
};

} // namespace unprefab::godot
