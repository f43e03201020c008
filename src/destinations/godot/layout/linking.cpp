#include "destinations/godot/layout/linking.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

/// Pairs the nodes of one instance with those of its prefab.
class Match {
public:
    Match(const Tree& tree, const PrefabInstance& instance, const Tree& prefab)
        : tree_(tree), instance_(instance), prefab_(prefab) {}

    /// A node of the instance, and its original.
    std::vector<std::pair<TreeIndex, const TreeNode*>> pairs;
    /// A node of the instance, and a child of its original that it lacks but may keep switched off.
    std::vector<std::pair<TreeIndex, const TreeNode*>> leftovers;

    /// The edit that stands in the way, or nothing.
    std::optional<std::string> from(TreeIndex top) {
        if (key_of(tree_.nodes[top]) != key_of_original(prefab_.nodes.front()))
            return fmt::format("turns its {} into the class {}", prefab_.nodes.front().type, tree_.nodes[top].type);
        pairs.emplace_back(top, prefab_.nodes.data());
        for (size_t next = 0; next < pairs.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
            const auto [index, original] = pairs[next];
            const TreeNode& node = tree_.nodes[index];
            if (next != 0 && node.role == Role::object && node.wanted_name != original->wanted_name)
                return "renames " + original->name;
            if (!original->group.empty() && node.group != original->group)
                return "changes the tag of " + original->name;
            if (node.structure != original->structure) return "changes the bones of a skeleton";
            if (const TreeNode* lost = pair_children(index, *original))
                return fmt::format("removes the {} {} or changes its class", lost->type, lost->name);
        }
        return std::nullopt;
    }

private:
    using Key = std::tuple<ObjectNumber, Role, std::string_view>;

    static Key key_of_original(const TreeNode& node) { return {node.object, node.role, node.type}; }

    std::optional<Key> key_of(const TreeNode& node) const {
        if (node.object == no_object_number) return key_of_original(node);
        return instance_.holds(node.object)
                   ? std::optional(Key(node.object - instance_.first_object, node.role, node.type))
                   : std::nullopt;
    }

    /// Returns a child of the original that has no match, or null.
    const TreeNode* pair_children(TreeIndex index, const TreeNode& original) {
        std::multimap<Key, TreeIndex> children;
        for (const TreeIndex child : tree_.nodes[index].children)
            if (const std::optional<Key> key = key_of(tree_.nodes[child])) children.emplace(*key, child);
        for (const TreeIndex child : original.children) {
            const TreeNode& wanted = prefab_.nodes[child];
            const auto found = children.lower_bound(key_of_original(wanted));
            if (found != children.end() && found->first == key_of_original(wanted))
                pairs.emplace_back(children.extract(found).mapped(), &wanted);
            else if (wanted.switched_off)
                leftovers.emplace_back(index, &wanted);
            else
                return &wanted;
        }
        return nullptr;
    }

    const Tree& tree_;
    const PrefabInstance& instance_;
    const Tree& prefab_;
};

/// No node of an instance has it, so a leftover is one again in each scene around this one.
constexpr ObjectNumber leftover_object = no_object_number - 1;

class Linker {
public:
    explicit Linker(Builder& builder) : builder_(builder), scene_(builder.scene), tree_(builder.tree) {}

    void link(const PrefabInstance& instance) {
        const ObjectPlan& object = builder_.plan[instance.node];
        if (instance.object_count == 0 || !scene_.nodes[instance.node].is_written) return;
        if (object.bone) return report_unpacked(instance, "its top is a bone of a skeleton around it");
        const TreeIndex top = instance.holds(tree_.nodes[object.outer].object) ? object.outer : object.node;
        if (tree_.nodes[top].original) return;

        const auto& [output, prefab] = builder_.prefabs.of(instance);
        if (!output)
            return builder_.inform(Code::approximated, instance.node,
                                   "a prefab instance is unpacked, since its prefab is no output of this run");
        if (!prefab) return report_unpacked(instance, "its prefab could not be converted, or holds this one in turn");

        Match match(tree_, instance, *prefab);
        if (const std::optional<std::string> edit = match.from(top))
            return report_unpacked(instance, fmt::format("it {}, which an instance in Godot cannot do", *edit));
        for (const auto& [index, original] : match.pairs) {
            tree_.nodes[index].original = original;
            if (index != top) tree_.nodes[index].name = original->name;
        }
        for (const auto& [parent, original] : match.leftovers) add_leftover(parent, *prefab, *original);
        tree_.nodes[top].instance_of = builder_.project.scene_resource(*output);
        tree_.nodes[top].prefab = prefab;
        builder_.context.report.count(total, true);
    }

private:
    static constexpr std::string_view total = "linked_instances";

    void report_unpacked(const PrefabInstance& instance, std::string_view cause) const {
        builder_.context.report.count(total, false);
        builder_.warn(
            Code::approximated, instance.node,
            fmt::format("an instance of {} is unpacked, since {}", scene_.prefabs[instance.prefab].path, cause));
    }

    void add_leftover(TreeIndex parent, const Tree& prefab, const TreeNode& original) {
        TreeNode node = original;
        node.object = leftover_object;
        node.children.clear();
        node.original = &original;
        node.instance_of = nullptr;
        const Properties off = original.switched_off.value_or(Properties().set("visible", false, true));
        // What the prefab does not set is at its usual value, which may be off already.
        for (const Property& property : off)
            if (property.usual != Variant() || node.properties.find(property.name))
                node.properties.replace(property.name, property.value, property.usual);
        const TreeIndex index = builder_.add(parent, std::move(node));
        for (const TreeIndex child : original.children) add_leftover(index, prefab, prefab.nodes[child]);
    }

    Builder& builder_;
    const Scene& scene_;
    Tree& tree_;
};

} // namespace

void link_instances(Builder& builder) {
    Linker linker(builder);
    // An instance comes before those inside it, which it links too.
    for (const PrefabInstance& instance : builder.scene.prefab_instances) linker.link(instance);
    builder.tree.assign_names();
}

} // namespace unprefab::godot
