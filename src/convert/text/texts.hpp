#pragma once

#include "convert/drawings/drawing.hpp"
#include "convert/scene_builder.hpp"
#include "convert/text/typeface.hpp"

namespace unprefab {

/// A text that has been read, and not yet placed.
struct PendingText {
    const Component* component = nullptr;
    const Typeface* typeface = nullptr;
    Text text;
    /// Left, bottom, right and top.
    Vec4 margin{0};
    /// Set if it takes the largest size between these that fits.
    std::optional<Vec2> fitting_sizes;

    /// What it would like to take up, within a width if it wraps.
    Vec2 preferred_size(std::optional<float> width) const;
};

/// Whether a script is a UI Text or a text of TextMesh Pro.
bool is_text_script(const Component& component);
/// Whether the object's MeshRenderer is there to draw a text.
bool renders_text(const GameObject& object);

/// Of a TextMesh or such a script. A font that cannot be read is reported, and another stands in.
PendingText read_text(SceneBuilder& builder, const Component& component);

/// Puts it on a helper of its object, and returns that. It gets a mesh unless it is on the screen or the destination
/// sets text itself. Throws Error.
NodeIndex add_text(SceneBuilder& builder, PendingText pending, Rectangle box, bool is_on_screen,
                   const InheritedLook& look = {});

void convert_text_mesh(SceneBuilder& builder, const Component& component);

} // namespace unprefab
