#pragma once

#include <algorithm>
#include <cstdint>

namespace unprefab::godot {

/// Godot has as many physics layers as Unity has layers, but fewer render layers. Unity's further ones share its last.
constexpr uint32_t render_layer_count = 20;
constexpr uint32_t all_render_layers = (1U << render_layer_count) - 1;

inline uint32_t render_layer_bit(uint32_t layer) {
    return 1U << std::min(layer, render_layer_count - 1);
}

inline uint32_t render_layer_mask(uint32_t culling_mask) {
    return (culling_mask & all_render_layers) | (culling_mask > all_render_layers ? render_layer_bit(UINT32_MAX) : 0);
}

} // namespace unprefab::godot
