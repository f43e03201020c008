#pragma once

#include "convert/avatar/wardrobe/add_ons.hpp"

namespace unprefab {

/// An avatar as VRChat shows it to others, with its menus as they start or as `--parameter` sets them.
struct Wardrobe {
    Look worn;
    std::vector<Gesture> gestures;
    std::vector<ShapeLink> shape_links;
};

Wardrobe read_wardrobe(const Stage& stage);

/// Switches and moves the stage's objects as the look has them. Call it before they are converted.
void switch_objects(const Stage& stage, const Look& look);

} // namespace unprefab
