#pragma once

#include "destinations/lowering.hpp"

namespace unprefab {

/// Makes what clips switch on and off appear and vanish in readers that lack KHR_node_visibility. A mesh goes below a
/// helper whose scale the clip switches too, and a light's intensity is switched. GameObjects stay where they are.
void switch_by_scale(const Lowering& lowering);

} // namespace unprefab
