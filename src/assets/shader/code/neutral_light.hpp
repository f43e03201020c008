#pragma once

#include "base/shading/builder.hpp"

namespace unprefab {

/// The surface's colour is what a pass draws. The terms of its sum that no light reaches become emission, and the rest,
/// under one white light that falls straight on it, becomes the base colour. No output then depends on light.
void take_out_light(shading::Builder& builder, shading::Surface& surface);

/// The part of a normal that comes from normal maps alone, and so is in tangent space; 0 if there is none.
shading::NodeId tangent_normal_in(const shading::Graph& graph, shading::NodeId normal);

} // namespace unprefab
