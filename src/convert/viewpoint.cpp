#include "convert/viewpoint.hpp"

namespace unprefab {

NodeIndex add_viewpoint(SceneBuilder& builder, const Component& component, std::string_view suffix) {
    const NodeIndex index = builder.add_helper(component, suffix);
    Node& node = builder.scene.nodes[index];
    if (builder.mirror.axis() == Mirror::Axis::x) node.local.rotation = Quat(0, 0, 1, 0);
    node.is_hidden = !component.is_enabled();
    return index;
}

} // namespace unprefab
