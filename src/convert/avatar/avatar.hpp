#pragma once

#include "assets/roots.hpp"
#include "convert/context.hpp"
#include "scene/scene.hpp"

namespace unprefab {

/// Whether the root has a humanoid with a mesh; if not, the report says that it is skipped. Throws Error.
bool has_avatar(Context& context, const Root& root);

/// The root's humanoid in T-pose, wearing the outfits. Throws Error.
Scene convert_avatar(Context& context, const Root& root, std::span<const Root> outfits);

} // namespace unprefab
