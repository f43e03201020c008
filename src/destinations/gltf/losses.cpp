#include "destinations/gltf/losses.hpp"

#include "scene/instancing.hpp"
#include "scene/renumbering.hpp"

#include "destinations/gltf/drawings.hpp"
#include "destinations/gltf/engine_settings.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace unprefab {
namespace {

void report_in_betweens(const Lowering& lowering) {
    std::set<const Geometry*> seen;
    for (const Mesh& mesh : lowering.scene.meshes) {
        if (mesh.is_shape_only || !seen.insert(mesh.geometry.get()).second) continue;
        for (const MorphTarget& target : mesh.geometry->morph_targets)
            if (!target.in_betweens.empty())
                lowering.context.report.warn(
                    Code::approximated, {mesh.source.path.empty() ? lowering.source : mesh.source.path, mesh.name},
                    fmt::format("the blend shape {} has {} frames; glTF has no in-betweens, so the last is kept",
                                target.name, target.in_betweens.size() + 1));
    }
}

} // namespace

void drop_area_lights(const Lowering& lowering) {
    Scene& scene = lowering.scene;
    if (std::ranges::count(scene.lights, Light::Kind::area, &Light::kind) == 0) return;
    const std::vector<Light> all = std::exchange(scene.lights, {});
    for (NodeIndex index = 0; index < scene.nodes.size(); ++index) {
        Node& node = scene.nodes[index];
        if (!node.light) continue;
        const Light& light = all[*std::exchange(node.light, std::nullopt)];
        if (light.kind == Light::Kind::area) {
            lowering.warn(Code::not_converted, index, "an area light was left out, since glTF has none");
            node.is_written = false;
        } else {
            node.light = scene.lights.size();
            scene.lights.push_back(light);
        }
    }
    remove_tracks(scene, [&](const Track& track) { return !scene.nodes[track.node].is_written; });
}

void report_gltf_losses(const Lowering& lowering) {
    const Scene& scene = lowering.scene;
    for (NodeIndex node = 0; node < scene.nodes.size(); ++node)
        if (const auto light = scene.nodes[node].light; light && scene.lights[*light].has_cookie)
            lowering.warn(Code::approximated, node, "a light's cookie was left out, since glTF has none");
    for (const Body& body : scene.bodies)
        if (body.frozen_position != glm::bvec3(false) || body.frozen_rotation != glm::bvec3(false))
            lowering.warn(Code::approximated, body.node,
                          "a rigid body's frozen axes were left out, since glTF has none");
    for (const ParticleSystem& system : scene.particle_systems)
        lowering.warn(Code::approximated, system.node,
                      "a particle system came over as data, which glTF readers do not draw");
    for (const PostProcessVolume& volume : scene.volumes)
        lowering.warn(Code::not_converted, volume.node, "a volume's sky, fog and post-processing are not applied");
    report_in_betweens(lowering);
    report_undrawn_parts(lowering);
    report_engine_settings(lowering);
}

void report_repeated_clips(const Lowering& lowering) {
    constexpr size_t most_repeated_channels = 200'000;
    constexpr size_t channels_in_a_megabyte = 10'000;
    std::set<ObjectKey> seen;
    size_t repeated = 0;
    for (const Animation& animation : lowering.scene.animations)
        if (!seen.insert({animation.source.asset, animation.source.file_id}).second)
            repeated += animation.tracks.size();
    if (repeated > most_repeated_channels)
        lowering.warn(Code::limit_exceeded, no_node,
                      fmt::format("clips that several objects play are written for each, which takes about {} MB; "
                                  "--animations once writes a clip only for the first",
                                  repeated / channels_in_a_megabyte));
}

void instance_repeated_meshes(const Lowering& lowering) {
    if (lowering.context.settings.instancing) gather_instances(lowering.scene);
}

} // namespace unprefab
