#pragma once

#include "assets/roots.hpp"
#include "convert/context.hpp"
#include "scene/scene.hpp"

namespace unprefab {

class Hierarchy;

/// Throws Error when nothing of the root can be written. All lesser faults go to the report.
Scene convert_root(Context& context, const Root& root);

// Its two steps, for a root that is not a lone mesh. Node i of the scene stands for object i. Unlike `convert_root`,
// they leave the root open in the IdRegistry, so that further hierarchies can claim ids under its number.
Hierarchy load_hierarchy(Context& context, const Root& root);
Scene convert_hierarchy(Context& context, const Root& root, const Hierarchy& hierarchy);

} // namespace unprefab
