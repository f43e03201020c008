#pragma once

#include "convert/context.hpp"
#include "scene/scene.hpp"

namespace unprefab {

/// Two crossed quads, a metre wide and high, for a detail prototype that is only a texture. Nothing if it has none,
/// or one that cannot be read, which has been reported. Throws Error.
std::optional<Mesh> grass_mesh(Context& context, const Asset& terrain_data, Value prototype);

} // namespace unprefab
