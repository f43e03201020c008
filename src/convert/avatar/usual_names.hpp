#pragma once

#include "convert/avatar/figure.hpp"

namespace unprefab {

/// The preset of the emotion that a clip's name speaks of, such as `happy` for "Face_Smile"; else empty.
std::string_view emotion_in(std::string_view clip_name);

/// Adds the presets that the avatar lacks, and ARKit's expressions, by what its blend shapes are called.
void add_expressions_by_names(Figure& figure);

} // namespace unprefab
