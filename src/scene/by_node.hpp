#pragma once

#include "scene/node_index.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace unprefab {

/// Finds the components of a node in one of a Scene's lists, which must not change while this lives.
template <class Component>
class ByNode {
public:
    explicit ByNode(const std::vector<Component>& components) {
        for (const Component& component : components) sorted_.push_back(&component);
        std::ranges::sort(sorted_, {},
                          [](const Component* component) { return std::pair(component->node, component); });
    }

    /// In the list's order.
    std::span<const Component* const> all(NodeIndex node) const {
        return std::ranges::equal_range(sorted_, node, {}, &Component::node);
    }

    /// Null if the node has none.
    const Component* first(NodeIndex node) const {
        const auto found = all(node);
        return found.empty() ? nullptr : found.front();
    }

private:
    std::vector<const Component*> sorted_;
};

} // namespace unprefab
