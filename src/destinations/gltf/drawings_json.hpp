#pragma once

#include "base/json_writer.hpp"
#include "scene/scene.hpp"

namespace unprefab {

// The members of `extras.unity` of the same names, as docs/ui.md and docs/2d.md describe them.

void write_text_settings(JsonWriter& json, const Text& text);
void write_ui(JsonWriter& json, const Scene& scene, const UiElement& element);
void write_tilemap(JsonWriter& json, const Tilemap& tilemap);
void write_line(JsonWriter& json, const Line& line);

} // namespace unprefab
