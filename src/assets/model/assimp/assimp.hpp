#pragma once

#include "assets/model/model_formats.hpp"

namespace unprefab {

// The COLLADA, 3D Studio and DXF rows of the table of model formats. Only this folder knows assimp.

bool is_collada(ByteSpan head, std::string_view file_name);
bool is_3ds(ByteSpan head, std::string_view file_name);
bool is_dxf(ByteSpan head, std::string_view file_name);
std::string lack_of_assimp(const Library& library);
ImportedScene read_with_assimp(const ModelRequest& request);

} // namespace unprefab
