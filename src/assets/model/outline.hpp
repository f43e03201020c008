#pragma once

#include "assets/model/model_space.hpp"

namespace unprefab {

/// No place in a list.
constexpr uint32_t no_place = UINT32_MAX;

/// What one Mesh is made of. Nodes that instance a geometry share one.
struct MeshSource {
    std::string name;
    /// The `typed_id` of the first node that carries it.
    uint32_t node = 0;
    /// The faces of an OBJ group or of a part; empty for a whole geometry.
    std::vector<uint32_t> faces;
    /// For each submesh, the place of its material in the node's list: in the order in which faces first use them.
    std::vector<uint32_t> material_slots;
    /// Its bones are the clusters of the first skin, also those that move no vertex.
    bool is_skinned = false;
    bool has_blend_shapes = false;

    bool is_deformed() const { return is_skinned || has_blend_shapes; }
};

/// What one GameObject is made of.
struct ModelNode {
    std::string name;
    /// The names below the root, each led by a slash. Empty for the root.
    std::string path;
    /// The `typed_id` of its node; no_place for an added root.
    uint32_t source = no_place;
    uint32_t parent = no_place;
    std::vector<uint32_t> children;
    uint32_t mesh = no_place;
    Transform local;
    bool is_visible = true;

    /// The path as clips and bones name it: without the leading slash.
    std::string_view relative_path() const { return std::string_view(path).substr(path.empty() ? 0 : 1); }
};

/// The GameObjects and Meshes that Unity makes of a file, without their geometry. It outlives the scene.
struct ModelOutline {
    /// `name` becomes the root's.
    static ModelOutline of(const ufbx_scene& scene, const ImportSettings& settings, std::string_view name);

    /// Depth first, in sibling order, from the root.
    std::vector<ModelNode> nodes;
    /// In the file's order.
    std::vector<MeshSource> meshes;
    /// For each `typed_id` of a node, its place in `nodes`, or no_place.
    std::vector<uint32_t> places;
};

/// The nodes below one, in the order in which the file connects them.
std::vector<const ufbx_node*> children_of(const ufbx_node& node);

/// The blend shapes of a geometry in Unity's order.
std::vector<const ufbx_blend_channel*> blend_channels_of(const ufbx_mesh& mesh);

/// The material slots of `faces`, or of all if that is empty, in the order of their first use.
std::vector<uint32_t> used_material_slots(const ufbx_mesh& mesh, std::span<const uint32_t> faces);

inline uint32_t material_slot_of(const ufbx_mesh& mesh, size_t face) {
    const uint32_t slot = face < mesh.face_material.count ? mesh.face_material.data[face] : 0;
    return slot < mesh.materials.count ? slot : 0;
}

} // namespace unprefab
