#include "destinations/vrm/vrm.hpp"

#include "destinations/gltf/gltf.hpp"
#include "destinations/vrm/extensions.hpp"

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

} // namespace unprefab
