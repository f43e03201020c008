#pragma once

#include "assets/library.hpp"
#include "assets/model/imported_scene.hpp"

#include <string_view>

namespace unprefab {

/// What a model reader is asked for. Nodes and materials are always read.
struct ModelRequest {
    /// For the file's contents, and for those of the files that it names.
    const Library& library;
    const Asset& asset;
    /// For what the reader leaves out or repairs.
    Report& report;
    /// A reader may skip meshes' arrays and embedded images if this is false. It must skip takes if the next is.
    bool wants_geometry = false;
    bool wants_animation = false;
};

/// Whether a reader takes the file. `head` is its first kilobyte or so.
bool is_model(ByteSpan head, std::string_view file_name);

/// Whether the name ends like that of a format which has a reader.
bool is_model_name(std::string_view file_name);

/// The name of a model format that Unity imports and we do not, such as "Blender" for a .blend file; else empty.
/// The way out is to export the file as FBX.
std::string_view foreign_model_format(std::string_view file_name);

/// Throws Error.
ImportedScene read_model_file(const ModelRequest& request);

} // namespace unprefab
