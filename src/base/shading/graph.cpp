#include "base/shading/graph.hpp"

namespace unprefab::shading {

uint32_t Surface::dependencies() const {
    uint32_t all = 0;
    for (const NodeId output : outputs()) all |= graph[output].dependencies;
    return all;
}

std::vector<bool> Surface::used_nodes() const {
    std::vector<bool> is_used(graph.nodes.size());
    for (const NodeId output : outputs()) is_used[output] = true;
    for (size_t id = is_used.size() - 1; id > 0; --id)
        if (is_used[id])
            for (const NodeId argument : graph.nodes[id].arguments) is_used[argument] = true;
    is_used[0] = false;
    return is_used;
}

} // namespace unprefab::shading
