#pragma once

#include "base/geometry.hpp"
#include "scene/node_index.hpp"
#include "scene/source_asset.hpp"

#include <memory>
#include <optional>

namespace unprefab {

struct Material;

struct Primitive {
    uint32_t submesh = 0;
    std::shared_ptr<const Material> material; ///< may be null
    /// If there are any, they replace the geometry's colours. Each has one colour for each vertex.
    std::vector<std::shared_ptr<const std::vector<Vec4>>> color_sets;
};

/// Geometry with its materials. Meshes that share a Geometry store it once.
struct Mesh {
    std::string name;
    /// Finite, with unit normals and tangents and with weights that add up to one.
    std::shared_ptr<const Geometry> geometry;
    std::vector<Primitive> primitives;
    /// Whether the nodes that draw it have a skin.
    bool is_skinned = false;
    /// It is a collider's, so only its positions matter.
    bool is_shape_only = false;
    /// Of the geometry.
    SourceAsset source;
};

/// A mesh that belongs to a node, whether or not it hangs there.
struct PlacedMesh {
    NodeIndex node = no_node;
    uint32_t mesh = 0;
    std::optional<uint32_t> skin;
    bool is_shadow_only = false;
};

struct Skin {
    std::vector<NodeIndex> joints; ///< all different
    std::vector<Mat4> inverse_bind_matrices;
    /// An ancestor of all joints, or no_node.
    NodeIndex skeleton = no_node;
};

/// In the order of Unity's numbers.
enum class ShadowMode : uint8_t { off, on, two_sided, only };

} // namespace unprefab
