#pragma once

#include "destinations/godot/text/variant.hpp"
#include "destinations/side_products.hpp"
#include "scene/prefab_instance.hpp"

#include "base/unique_names.hpp"

#include <optional>
#include <set>

namespace unprefab::godot {

/// An index into Tree::nodes.
using TreeIndex = uint32_t;
constexpr TreeIndex no_tree_node = UINT32_MAX;

/// What a node is to the Unity object that it was made for. The two tell which node of a prefab it is in an instance.
enum class Role : uint8_t {
    /// The GameObject itself, in the class of its main component.
    object,
    /// A body around the instance that it was added to, or the CanvasLayer around a canvas.
    wrapper,
    /// A further component.
    part,
    skeleton,
    attachment,
    shape,
    follower,
    /// A joint or a wheel.
    joint,
    /// A further emitter or tile layer of one component.
    extra,
    animation_player,
    animation_tree,
};

struct Tree;

struct TreeNode {
    ObjectNumber object = no_object_number;
    Role role = Role::part;
    /// Godot's class.
    std::string_view type;
    std::string wanted_name;
    /// Valid, and unlike its siblings'.
    std::string name;
    TreeIndex parent = no_tree_node;
    std::vector<TreeIndex> children;
    Mat4 transform{1};
    std::string group;
    /// A hash of what an instance cannot override, such as a skeleton's bones.
    uint64_t structure = 0;
    Properties properties;
    /// Empty if it has none. Only the file that a node belongs to writes it.
    std::string permanent_id;
    /// Set if an instance that lacks the node may keep it: these properties then switch it off.
    std::optional<Properties> switched_off;

    /// In a linked instance, at any depth: this node in the prefab's tree.
    const TreeNode* original = nullptr;
    /// On the top node of a linked instance: the prefab's scene, and its tree, which keeps `original` alive.
    ResourcePtr instance_of;
    std::shared_ptr<const Tree> prefab;

    bool starts_instance() const { return instance_of || (original && original->starts_instance()); }
};

/// All nodes that a scene has once Godot has loaded it, with those of its instances. The first is the root, and a
/// parent comes before its children.
struct Tree {
    std::vector<TreeNode> nodes;
    SideProducts side_products;

    TreeIndex add(TreeIndex parent, TreeNode node);
    /// As a NodePath, such as "../Arm".
    std::string path(TreeIndex from, TreeIndex to) const;
    /// Names the nodes that have no name yet. GameObjects choose first.
    void assign_names();
};

/// Hands out names that differ, and that hold none of the characters which Godot forbids for their kind.
class NamePool {
public:
    explicit NamePool(std::string_view forbidden) : forbidden_(forbidden) {}
    std::string add(std::string_view wanted);

private:
    std::string_view forbidden_;
    UniqueNames names_;
};

/// With `_` for each forbidden or control character, and in place of no name.
std::string valid_name(std::string_view wanted, std::string_view forbidden);

/// In a bone's, a blend shape's or a state's name, these would split a path.
constexpr std::string_view path_separators = ":/";

} // namespace unprefab::godot
