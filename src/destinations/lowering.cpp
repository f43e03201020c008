#include "destinations/lowering.hpp"

#include "scene/node_tree.hpp"

namespace unprefab {

void Lowering::report(Level level, Code code, NodeIndex node, std::string message) const {
    if (node == no_node) return context.report.add(level, code, {source}, std::move(message));
    const NodeIndex owner = owner_of(scene, node);
    const PermanentId& id = scene.nodes[owner].id;
    context.report.add(level, code, {source, path_of(scene, owner), id == PermanentId{} ? "" : text_of(id)},
                       std::move(message));
}

} // namespace unprefab
