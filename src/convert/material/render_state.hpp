#pragma once

#include "convert/material/evaluator.hpp"
#include "scene/material.hpp"
#include "scene/shading.hpp"

namespace unprefab {

/// The material's own render queue, or that of its shader's tag if the shader was read.
std::optional<int> stated_queue(const Properties& properties);

/// What the family says, and where it says nothing, what the shader declares.
RenderState render_state_of(Evaluator& evaluator);

/// Of a pass whose code is read; it has no surface yet. What no RenderState can say is added to `notes`.
ShadingPass pass_with_state(const PassState& pass, const Properties& properties, std::set<std::string>& notes);

} // namespace unprefab
