#pragma once

#include "destinations/gltf/nodes.hpp"
#include "destinations/lowering.hpp"

namespace unprefab {

/// VRM 0.x's `secondaryAnimation`, and report lines for what that cannot say.
void write_secondary_animation(JsonWriter& json, const Lowering& lowering, const NodeNumbers& numbers);

/// VRM 0.x spells a vector in Unity's axes, unlike the glTF around it.
void write_unity_vector(JsonWriter& json, std::string_view key, Vec3 vector);

} // namespace unprefab
