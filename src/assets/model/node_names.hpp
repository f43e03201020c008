#pragma once

#include "assets/model/model_hierarchy.hpp"

namespace unprefab {

/// Numbers the nodes whose names collide and sorts each node's children, as the .meta's era does. nodes[0] is the top.
void rename_and_sort_nodes(std::vector<ModelNode>& nodes, const ImportSettings& settings);

} // namespace unprefab
