#pragma once

#include "assets/model/model_formats.hpp"

namespace unprefab {

// The FBX and OBJ rows of the table of model formats. Only this folder knows ufbx.

/// By its content, whatever its name.
bool is_fbx(ByteSpan head, std::string_view file_name);
ImportedScene read_fbx(const ModelRequest& request);
/// For an FBX that another program made of the asset.
ImportedScene read_fbx_bytes(const ModelRequest& request, const Bytes& fbx);

/// By its name and a plausible start.
bool is_obj(ByteSpan head, std::string_view file_name);
ImportedScene read_obj(const ModelRequest& request);

} // namespace unprefab
