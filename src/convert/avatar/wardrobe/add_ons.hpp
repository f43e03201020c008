#pragma once

#include "convert/avatar/wardrobe/look.hpp"
#include "convert/avatar/wardrobe/menu.hpp"

namespace unprefab {

/// In VRChat's list of the kinds of layers.
constexpr int64_t fx_layer = 5;

/// A blend shape that follows one of another mesh.
struct ShapeLink {
    Spot from;
    Spot to;
    /// Both are empty when every shape follows that of its name, but for those in `excluded`.
    std::string from_shape;
    std::string to_shape;
    std::vector<std::string> excluded;
    /// From one weight to the other, each up to 100. Empty when they are equal.
    Curve remap;
};

/// A face that a hand gesture brings.
struct Gesture {
    std::string name;
    Look look;
};

/// What Modular Avatar's and VRCFury's components add to an avatar when it is built.
struct AddOns {
    /// Further FX layers, each with the object at which its paths start.
    std::vector<std::pair<ObjectKey, Spot>> controllers;
    std::vector<ShapeLink> shape_links;
};

// These also declare the components' parameters.
void gather_modular_avatar(const Stage& stage, Menu& menu, AddOns& add_ons);
void gather_vrcfury(const Stage& stage, Menu& menu, AddOns& add_ons);

/// Object Toggles, Shape Changers, Material Setters and Material Swaps.
void apply_modular_avatar(const Stage& stage, const Parameters& parameters, Look& look);
/// Toggles, and what is applied or deleted on upload.
void apply_vrcfury(const Stage& stage, const Parameters& parameters, Look& look);

/// Those of VRCFury's Gestures and Blinking, each laid over `worn`.
std::vector<Gesture> gestures_of_vrcfury(const Stage& stage, const Look& worn);

} // namespace unprefab
