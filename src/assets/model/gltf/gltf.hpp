#pragma once

#include "assets/model/import_settings.hpp"
#include "assets/model/model_formats.hpp"

namespace unprefab {

// The glTF and VRM rows of the table of model formats.

bool is_gltf_name(std::string_view file_name);
bool is_gltf(ByteSpan head, std::string_view file_name);
/// What the ScriptedImporter block of a .meta asks for, in the terms of a ModelImporter.
ImportSettings gltf_import_settings(Value importer);
ImportedScene read_gltf(const ModelRequest& request);

} // namespace unprefab
