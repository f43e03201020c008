#include "destinations/gltf/gltf.hpp"

#include "base/error.hpp"
#include "destinations/gltf/animations.hpp"
#include "destinations/gltf/bodies.hpp"
#include "destinations/gltf/level.hpp"
#include "destinations/gltf/losses.hpp"
#include "destinations/gltf/meshes.hpp"
#include "destinations/gltf/nodes.hpp"
#include "destinations/gltf/viewpoints.hpp"
#include "destinations/gltf/visibility.hpp"
#include "scene/zero_scales.hpp"

namespace unprefab {
namespace {

constexpr std::string_view text_extension = ".gltf";

/// They are valid while the document is.
std::vector<Bytes> glb_parts(const GltfDocument& document) {
    constexpr uint32_t magic = 0x46546C67;
    constexpr uint32_t json_chunk = 0x4E4F534A;
    constexpr uint32_t binary_chunk = 0x004E4942;
    std::string json = document.json({});
    json.append(-json.size() % 4, ' ');
    const uint64_t binary_size = document.binary_size();
    const uint64_t size = 20 + json.size() + (binary_size > 0 ? 8 + binary_size : 0);
    if (size > UINT32_MAX)
        fail(Code::limit_exceeded, "it would take {} bytes, and a GLB holds 4 GiB at most; use --format gltf", size);

    const std::vector<uint32_t> header{magic, 2, static_cast<uint32_t>(size), static_cast<uint32_t>(json.size()),
                                       json_chunk};
    std::vector<Bytes> parts{owned(header), Bytes(std::move(json))};
    if (binary_size > 0) parts.push_back(owned(std::vector{static_cast<uint32_t>(binary_size), binary_chunk}));
    parts.insert(parts.end(), document.pieces().begin(), document.pieces().end());
    return parts;
}

void write_glb(const GltfDocument& document, const OutputFolder& output, const std::string& path) {
    const std::vector<Bytes> parts = glb_parts(document);
    output.write(path, std::vector<ByteSpan>(parts.begin(), parts.end()));
}

void write_text(const GltfDocument& document, const OutputFolder& output, const std::string& path) {
    const std::string binary_path = path.substr(0, path.size() - text_extension.size()) + ".bin";
    const std::vector<ByteSpan> parts(document.pieces().begin(), document.pieces().end());
    if (!parts.empty()) output.write(binary_path, parts);
    output.write(path, as_bytes(document.json(document.uri_of(binary_path))));
}

GltfDocument document_of(const Scene& scene, const std::string& path, const GltfExtension& extension = {}) {
    GltfDocument document(path, extension.write_shared_buffer);
    GltfMaterials materials(document);
    const NodeNumbers numbers = number_nodes(scene);
    write_meshes(document, materials, scene);
    NodeAdditions additions = write_level(document, materials, scene, numbers);
    if (extension.add_to_nodes) extension.add_to_nodes(document, scene, numbers, additions);
    write_nodes(document, scene, numbers, additions);
    write_lights(document, scene);
    write_cameras(document, scene);
    write_animations(document, materials, scene, numbers);
    if (extension.add_to_document) extension.add_to_document(document, materials, scene, numbers);
    return document;
}

} // namespace

void write_gltf(const Scene& scene, const OutputFolder& output, const std::string& path,
                const GltfExtension& extension) {
    (path.ends_with(text_extension) ? write_text : write_glb)(document_of(scene, path, extension), output, path);
}

void write_gltf_output(const Lowering& lowering, const OutputFolder& output, const std::string& path) {
    replace_zero_scales(lowering.scene);
    arrange_bodies(lowering);
    switch_by_scale(lowering);
    report_repeated_clips(lowering);
    GltfExtension extension;
    if (lowering.context.settings.blender_extras)
        extension.add_to_nodes = [](GltfDocument&, const Scene&, const NodeNumbers&, NodeAdditions& additions) {
            additions.extras_fit = BlenderFit::all;
        };
    if (lowering.context.settings.share_buffers)
        extension.write_shared_buffer = [&](std::string_view name, const Bytes& content) {
            return lowering.context.attach("buffers", name, ".bin", content)->path;
        };
    output.write_together([&](const OutputFolder& together) { write_gltf(lowering.scene, together, path, extension); });
}

Bytes glb_of(const Scene& scene, std::string_view folder) {
    const GltfDocument document = document_of(scene, std::string(folder) + "/");
    std::string whole;
    for (const Bytes& part : glb_parts(document)) whole += part.text();
    return Bytes(std::move(whole));
}

} // namespace unprefab
