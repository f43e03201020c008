#pragma once

#include "assets/model/model_space.hpp"

namespace unprefab {

/// What one Mesh is made of. Nodes that instance a geometry share one.
struct MeshSource {
    std::string name;
    /// The first node of the ImportedScene that carries it.
    uint32_t node = 0;
    /// The faces of an OBJ group or of a part; empty for a whole geometry.
    std::vector<uint32_t> faces;
    /// For each submesh, its material slot in the ImportedMesh: in the order in which faces first use them.
    std::vector<uint32_t> material_slots;
    /// The mesh's bones are all those of the ImportedSkin.
    bool is_skinned = false;
    bool has_blend_shapes = false;

    bool is_deformed() const { return is_skinned || has_blend_shapes; }
};

/// What one GameObject is made of.
struct ModelNode {
    std::string name;
    /// The names below the root, each led by a slash. Empty for the root.
    std::string path;
    /// The node in the ImportedScene; no_index for an added root.
    uint32_t source = no_index;
    uint32_t parent = no_index;
    std::vector<uint32_t> children;
    uint32_t mesh = no_index;
    Transform local;
    bool is_visible = true;

    /// The path as clips and bones name it: without the leading slash.
    std::string_view relative_path() const { return std::string_view(path).substr(path.empty() ? 0 : 1); }
};

/// The GameObjects and Meshes that Unity makes of a file, without their geometry. It outlives the scene.
struct ModelHierarchy {
    /// `name` becomes the root's.
    static ModelHierarchy of(const ImportedScene& scene, const ImportSettings& settings, std::string_view name);

    /// Depth first, in sibling order, from the root.
    std::vector<ModelNode> nodes;
    /// In the file's order.
    std::vector<MeshSource> meshes;
    /// For each node of the ImportedScene, an index in `nodes`, or no_index.
    std::vector<uint32_t> node_of_source;
};

/// The material slots of `faces`, or of all if that is empty, in the order of their first use.
std::vector<uint32_t> used_material_slots(const ImportedMesh& mesh, std::span<const uint32_t> faces);

} // namespace unprefab
