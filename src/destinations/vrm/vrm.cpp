#include "destinations/vrm/vrm.hpp"

#include "destinations/gltf/gltf.hpp"
#include "destinations/vrm/extensions.hpp"
#include "destinations/vrm/materials.hpp"
#include "destinations/vrm/vrm0.hpp"

namespace unprefab {

void vrm_settings(const ConvertOptions&, ConvertSettings& settings) {
    // A VRM is one file that faces +Z, and holds none of the last four.
    settings.avatars = settings.embed_images = true;
    settings.mirror = Mirror(Mirror::Axis::x);
    settings.animations = settings.colliders = settings.all_lods = settings.instancing = false;
}

void write_vrm_output(const Lowering& lowering, const OutputFolder& output, const std::string& path) {
    write_gltf(lowering.scene, output, path, {write_node_constraints, write_vrm});
}

void vrm0_settings(const ConvertOptions& options, ConvertSettings& settings) {
    vrm_settings(options, settings);
    // This version faces -Z.
    settings.mirror = Mirror(Mirror::Axis::z);
}

void write_vrm0_output(const Lowering& lowering, const OutputFolder& output, const std::string& path) {
    // Toon shading goes into the extension. Other readers get the material unlit, as UniVRM writes it.
    const std::vector<std::shared_ptr<const Material>> shaded = materials_of(lowering.scene);
    edit_materials(lowering.scene, [](Material& material) {
        material.is_unlit |= material.toon.has_value();
        material.toon.reset();
    });
    const auto add_vrm = [&](GltfDocument& document, GltfMaterials& materials, const Scene&,
                             const NodeNumbers& numbers) {
        write_vrm0(document, materials, lowering, numbers, shaded);
    };
    write_gltf(lowering.scene, output, path, {.add_to_document = add_vrm});
}

} // namespace unprefab
