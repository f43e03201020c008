#pragma once

#include "destinations/gltf/document.hpp"
#include "destinations/gltf/field_json.hpp"
#include "scene/scene.hpp"

namespace unprefab {

/// For each node of a scene, its index in the glTF file, or no_node if it is not written.
using NodeNumbers = std::vector<NodeIndex>;

NodeNumbers number_nodes(const Scene& scene);

/// What other parts of the file add to its nodes.
struct NodeAdditions {
    struct Members {
        JsonWriter extensions;
        JsonWriter extras;
        /// Of `extras.unity`.
        JsonWriter unity;
    };
    /// By the node's index in the scene.
    std::map<NodeIndex, Members> members;
    /// Nodes that the glTF scene does not list. They are numbered from `first_loose_number`, and so are their parents.
    std::vector<Node> loose_nodes;
    NodeIndex first_loose_number = 0;
    BlenderFit extras_fit = BlenderFit::numbers;
};

/// Writes the nodes, the skins and the one glTF scene.
void write_nodes(GltfDocument& document, const Scene& scene, const NodeNumbers& numbers,
                 const NodeAdditions& additions);

} // namespace unprefab
