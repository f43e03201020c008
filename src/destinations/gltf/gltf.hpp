#pragma once

#include "destinations/gltf/nodes.hpp"
#include "destinations/lowering.hpp"
#include "scene/scene.hpp"
#include "storage/output_folder.hpp"

namespace unprefab {

/// What a format that builds on glTF adds to the file. Either may be null.
struct GltfExtension {
    void (*add_to_nodes)(GltfDocument&, const Scene&, const NodeNumbers&, NodeAdditions&) = nullptr;
    void (*add_to_document)(GltfDocument&, const Scene&, const NodeNumbers&) = nullptr;
};

/// Writes a GLB, or for a `path` that ends in .gltf, that and a .bin beside it. Throws Error.
void write_gltf(const Scene& scene, const OutputFolder& output, const std::string& path,
                const GltfExtension& extension = {});

/// The `write` of the formats glb and gltf.
void write_gltf_output(const Lowering& lowering, const OutputFolder& output, const std::string& path);

/// The bytes of a GLB that is to lie in that folder of the output. Throws Error.
Bytes glb_of(const Scene& scene, std::string_view folder);

} // namespace unprefab
