#pragma once

#include "convert/material/properties.hpp"
#include "convert/material/shader_lookup.hpp"
#include "scene/material.hpp"

namespace unprefab {

/// If the settings name the shader as the user's own: gives the material its `custom` values, and marks it so
/// that its meshes keep their vertex colours and UV sets.
void keep_for_custom_shader(Context& context, ObjectKey key, const FoundShader& shader, Properties& properties,
                            Material& material);

} // namespace unprefab
