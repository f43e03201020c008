#pragma once

#include "convert/mesh/mesh.hpp"
#include "convert/scene_builder.hpp"

namespace unprefab {

/// What one renderer draws.
struct Draw {
    const Component* renderer = nullptr;
    ConvertedMesh mesh; ///< null if it has none, which has been reported
    /// One for each of the renderer's slots.
    std::vector<std::shared_ptr<const Material>> materials;
    /// Empty for a mesh that was built for this renderer.
    SourceAsset source;
    /// Unless it is no_object, it stands for the renderer's list of bones.
    ObjectIndex only_bone = no_object;
};

/// The mesh that the renderer or its MeshFilter names. Throws Error.
std::optional<ObjectKey> mesh_key(const Hierarchy& hierarchy, const Component& renderer);

/// The material of one of a renderer's slots; the stand-in, with a report line, if it is empty or missing.
std::shared_ptr<const Material> slot_material(const SceneBuilder& builder, const Component& renderer, Value slot);

/// Finds and converts the meshes and materials of these renderers, on all threads.
std::vector<Draw> prepare_draws(SceneBuilder& builder, std::span<const Component* const> renderers);

} // namespace unprefab
