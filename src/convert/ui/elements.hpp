#pragma once

#include "convert/drawings/sprite_images.hpp"
#include "convert/text/texts.hpp"

namespace unprefab {

/// A UiElement, with what only its layout needs. Scripts that it lacks are absent.
struct PendingElement {
    UiElement element;
    /// An index into the list of elements.
    std::optional<size_t> parent;
    std::vector<size_t> children;
    std::optional<PendingText> text;
    /// The fields of its layout group, LayoutElement, ContentSizeFitter and AspectRatioFitter.
    Value group;
    Value wishes;
    Value size_fitter;
    Value aspect_fitter;
    /// Set for an image that has a material of its own.
    std::shared_ptr<const Material> material;
    /// Its canvas's.
    float pixels_per_unit = 100;
    /// It has no RectTransform, and stands at its parent's pivot.
    bool is_point = false;
    /// What a widget does to its graphic.
    Vec4 tint{1};
};

/// All converted objects that have a RectTransform or lie below one that is on the screen. Parents come first.
std::vector<PendingElement> read_elements(SceneBuilder& builder, SpriteCutter& cutter);

} // namespace unprefab
