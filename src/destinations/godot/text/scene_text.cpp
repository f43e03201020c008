#include "destinations/godot/text/scene_text.hpp"

#include "destinations/godot/text/resource_text.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace unprefab::godot {
namespace {

/// But for rounding, which differs where a transform was worked out from a place in the world.
bool are_alike(const Mat4& a, const Mat4& b) {
    for (int column = 0; column < 4; ++column) {
        const float size = std::max(glm::length(Vec3(a[column])), column == 3 ? 1.0F : 0.0F);
        if (!(glm::distance(a[column], b[column]) <= 1e-5F * size)) return false;
    }
    return true;
}

class SceneText {
public:
    SceneText(const Tree& tree, std::string_view file) : tree_(tree), table_(file) {}

    std::string write(std::string_view uid) {
        for (std::vector<TreeIndex> pending{0}; !pending.empty();) {
            const TreeIndex index = pending.back();
            pending.pop_back();
            write_node(index);
            pending.insert(pending.end(), tree_.nodes[index].children.rbegin(), tree_.nodes[index].children.rend());
        }
        for (const TreeIndex instance : editable_)
            nodes_ += fmt::format("[editable path={}]\n", in_quotes(tree_.path(0, instance)));
        return fmt::format("[gd_scene format=4 uid=\"{}\"]\n\n", uid).append(table_.sections()).append(nodes_);
    }

private:
    void write_node(TreeIndex index) {
        const TreeNode& node = tree_.nodes[index];
        const bool is_inherited = node.original && !node.instance_of;
        std::string lines = property_lines(node);
        if (!is_inherited && !node.permanent_id.empty())
            table_.append_property(lines, "metadata/unity_id", Variant::string(node.permanent_id));
        const bool has_new_group = !node.group.empty() && (!node.original || node.original->group.empty());
        if (is_inherited && lines.empty() && !has_new_group) return;

        nodes_ += "[node name=" + in_quotes(node.name);
        if (!node.original) nodes_ += fmt::format(" type=\"{}\"", node.type);
        if (index != 0) nodes_ += " parent=" + in_quotes(tree_.path(0, node.parent));
        if (has_new_group) nodes_ += fmt::format(" groups=[{}]", in_quotes(node.group));
        if (node.instance_of) nodes_ += " instance=" + table_.reference_to(*node.instance_of);
        nodes_.append("]\n").append(lines) += '\n';
        if (index != 0) make_editable(is_inherited ? index : node.parent);
    }

    std::string property_lines(const TreeNode& node) {
        std::string lines;
        if (!are_alike(node.transform, node.original ? node.original->transform : Mat4(1)))
            table_.append_property(lines, "transform", node.transform);
        std::map<std::string_view, const Property*> inherited;
        if (node.original)
            for (const Property& property : node.original->properties) inherited.emplace(property.name, &property);
        for (const Property& property : node.properties) {
            const auto before = inherited.extract(property.name);
            if (!before || before.mapped()->value != property.value)
                table_.append_property(lines, property.name, property.value);
        }
        for (const auto& [name, property] : inherited)
            // A material goes with its surface, and Godot refuses to clear one that is gone.
            if (!name.starts_with("surface_material_override/")) table_.append_property(lines, name, property->usual);
        return lines;
    }

    /// The editor shows and saves a change inside an instance only if that has editable children.
    void make_editable(TreeIndex changed) {
        while (tree_.nodes[changed].original && !tree_.nodes[changed].instance_of) {
            changed = tree_.nodes[changed].parent;
            if (changed != 0 && tree_.nodes[changed].starts_instance()) editable_.insert(changed);
        }
    }

    const Tree& tree_;
    ResourceTable table_;
    std::string nodes_;
    std::set<TreeIndex> editable_;
};

} // namespace

std::string scene_text(const Tree& tree, std::string_view file, std::string_view uid) {
    return SceneText(tree, file).write(uid);
}

} // namespace unprefab::godot
