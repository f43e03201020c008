#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

// Each goes on a helper node of its own.
void convert_audio_source(SceneBuilder& builder, const Component& component);
void convert_particle_system(SceneBuilder& builder, const Component& component);

} // namespace unprefab
