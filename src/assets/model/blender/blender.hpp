#pragma once

#include "assets/model/model_formats.hpp"

namespace unprefab {

// The Blender row of the table of model formats. As Unity does, it has the user's Blender export an FBX.

bool is_blend(ByteSpan head, std::string_view file_name);
std::string lack_of_blender(const Library& library);
ImportedScene read_blend(const ModelRequest& request);

} // namespace unprefab
