#pragma once

#include "convert/extract/types.hpp"

namespace unprefab {

/// As PNG, or as EXR if it is HDR. A texture with layers becomes a folder with a file for each.
void write_texture(ExtractTask& task, const ExtractItem& item);

ObjectKey texture_of_sprite(Context& context, ObjectKey sprite);
/// All sprites of `task` have the same texture.
void write_sprite(ExtractTask& task, const ExtractItem& item);
/// Its pivot, border and scale, as JSON.
void write_sprite_data(ExtractTask& task, const ExtractItem& item);

} // namespace unprefab
