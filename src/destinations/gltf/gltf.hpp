#pragma once

#include "destinations/gltf/materials.hpp"
#include "destinations/gltf/nodes.hpp"
#include "destinations/lowering.hpp"
#include "scene/scene.hpp"
#include "storage/output_folder.hpp"

namespace unprefab {

/// What an option, or a format that builds on glTF, adds to the file. Each may be null.
struct GltfExtension {
    std::function<void(GltfDocument&, const Scene&, const NodeNumbers&, NodeAdditions&)> add_to_nodes;
    std::function<void(GltfDocument&, GltfMaterials&, const Scene&, const NodeNumbers&)> add_to_document;
    GltfDocument::WriteSharedBuffer write_shared_buffer;
};

/// Writes a GLB, or for a `path` that ends in .gltf, that and a .bin beside it. Throws Error.
void write_gltf(const Scene& scene, const OutputFolder& output, const std::string& path,
                const GltfExtension& extension = {});

/// The `write` of the formats glb and gltf.
void write_gltf_output(const Lowering& lowering, const OutputFolder& output, const std::string& path);

/// The bytes of a GLB that is to lie in that folder of the output. Throws Error.
Bytes glb_of(const Scene& scene, std::string_view folder);

} // namespace unprefab
