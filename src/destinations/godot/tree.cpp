#include "destinations/godot/tree.hpp"

#include <algorithm>
#include <iterator>
#include <utf8cpp/utf8.h>

namespace unprefab::godot {

TreeIndex Tree::add(TreeIndex parent, TreeNode node) {
    const auto index = static_cast<TreeIndex>(nodes.size());
    node.parent = parent;
    nodes.push_back(std::move(node));
    if (parent != no_tree_node) nodes[parent].children.push_back(index);
    return index;
}

std::string Tree::path(TreeIndex from, TreeIndex to) const {
    std::string up;
    std::string down;
    while (from != to) {
        if (from > to) {
            up += "/..";
            from = nodes[from].parent;
        } else {
            down.insert(0, '/' + nodes[to].name);
            to = nodes[to].parent;
        }
    }
    return up.empty() && down.empty() ? "." : (up + down).substr(1);
}

void Tree::assign_names() {
    constexpr std::string_view forbidden = ".:@/\"%";
    nodes.front().name = valid_name(nodes.front().wanted_name, forbidden);
    for (const TreeNode& parent : nodes) {
        NamePool pool(forbidden);
        for (const TreeIndex child : parent.children)
            if (!nodes[child].name.empty()) pool.add(nodes[child].name);
        for (const bool of_objects : {true, false})
            for (const TreeIndex child : parent.children)
                if (TreeNode& node = nodes[child]; node.name.empty() && (node.role <= Role::wrapper) == of_objects)
                    node.name = pool.add(node.wanted_name);
    }
}

std::string NamePool::add(std::string_view wanted) {
    return names_.add(valid_name(wanted, forbidden_));
}

std::string valid_name(std::string_view wanted, std::string_view forbidden) {
    // The library wants a sequence that is cut off to be followed by something.
    const std::string padded = std::string(wanted) + ' ';
    std::string name;
    utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(name), '_');
    name.pop_back();
    std::ranges::replace_if(
        name, [&](char c) { return static_cast<uint8_t>(c) < ' ' || forbidden.find(c) != std::string_view::npos; },
        '_');
    return name.empty() ? "_" : name;
}

} // namespace unprefab::godot
