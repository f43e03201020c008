#pragma once

#include "convert/animation/animations.hpp"

namespace unprefab {

/// Whether the curve changes which sprite a SpriteRenderer shows.
bool is_sprite_curve(const PropertyCurve& property);

/// Adds the curve's sprites to the renderer's frames. Nothing if it has no keys.
std::optional<Track> sprite_track(SceneBuilder& builder, SpriteRenderer& renderer, const Clip& clip,
                                  const PropertyCurve& property);

} // namespace unprefab
