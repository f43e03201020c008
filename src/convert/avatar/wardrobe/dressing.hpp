#pragma once

#include "convert/avatar/figure.hpp"
#include "convert/avatar/wardrobe/wardrobe.hpp"

namespace unprefab {

/// Gives the converted meshes the materials, blend shapes and cuts of the worn look. Returns how each gesture differs
/// from that. `parts` are in the stage's order, and their nodes have not moved yet.
std::vector<Expression> dress(Figure& figure, std::span<const Part> parts, const Stage& stage,
                              const Wardrobe& wardrobe);

/// Lets each expression also move the blend shapes that follow its own.
void link_expressions(Figure& figure, std::span<const Part> parts, std::span<const ShapeLink> links);

} // namespace unprefab
