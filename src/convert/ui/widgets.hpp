#pragma once

#include "convert/ui/elements.hpp"

namespace unprefab {

/// Nothing unless the script is a button, toggle, slider, scrollbar, input field or scroll view. Throws Error.
std::optional<UiWidget> read_widget(SceneBuilder& builder, SpriteCutter& cutter, const Component& script);

/// Does to fills, handles, check marks and viewports what their widgets do on loading. Unity saves zeros for those.
void drive_widget_parts(const SceneBuilder& builder, std::span<PendingElement> elements);

} // namespace unprefab
