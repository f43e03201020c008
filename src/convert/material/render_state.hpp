#pragma once

#include "convert/material/evaluator.hpp"
#include "scene/material.hpp"

namespace unprefab {

/// The material's own render queue, or that of its shader's tag if the shader was read.
std::optional<int> stated_queue(const Properties& properties);

/// What the family says, and where it says nothing, what the shader declares.
RenderState render_state_of(Evaluator& evaluator);

} // namespace unprefab
