#pragma once

#include "convert/settings.hpp"
#include "scene/scene.hpp"

#include <span>

namespace unprefab {

/// Throws Error for one that is not written so.
std::vector<ColorRule> parse_color_rules(std::span<const std::string> options);

/// Gives the primitives whose shader has a rule their colour sets.
void fill_color_sets(Mesh& mesh, std::span<const ColorRule> rules);

} // namespace unprefab
