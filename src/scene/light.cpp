#include "scene/light.hpp"

#include <numbers>

namespace unprefab {

float photometric_factor(const Light& light) {
    if (light.pipeline == Pipeline::high_definition) return 1;
    // Unity leaves the 1/π of a diffuse surface out of its shaders.
    constexpr float pi = std::numbers::pi_v<float>;
    if (light.pipeline == Pipeline::universal || light.kind == Light::Kind::directional) return pi;
    // The built-in falloff is 1 / (1 + 25 (d / range)²). This is the inverse square that meets it at a third of the
    // range.
    return pi * light.range * light.range / 34;
}

} // namespace unprefab
