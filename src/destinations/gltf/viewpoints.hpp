#pragma once

#include "base/json_writer.hpp"
#include "destinations/gltf/document.hpp"
#include "scene/scene.hpp"

namespace unprefab {

// Each writes one glTF object.
void write_light(JsonWriter& json, const Light& light, std::string_view further_members = {});
void write_camera(JsonWriter& json, const Camera& camera);

// Each at the same indices as in the scene.
void write_lights(GltfDocument& document, const Scene& scene);
void write_cameras(GltfDocument& document, const Scene& scene);

} // namespace unprefab
