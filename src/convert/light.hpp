#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

void convert_light(SceneBuilder& builder, const Component& component);

/// What any m_Intensity would come to, in lux or candela, for the light that was made of `component`.
std::function<float(float)> intensity_mapping(const SceneBuilder& builder, const Component& component, Light light);

} // namespace unprefab
