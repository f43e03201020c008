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

/// Whether the name ends like that of a format that Unity imports as a model, whether or not we read it.
bool is_model_name(std::string_view file_name);
/// Whether it does, and the format has no reader that is always there.
bool needs_other_software(std::string_view file_name);

/// For an asset that is named like a model and cannot be read in this run: the cause and the way out. Else empty.
std::string why_model_is_unread(const Library& library, const Asset& asset);
/// Whether it is named like a model that can be read in this run.
bool is_readable_model(const Library& library, const Asset& asset);

/// Throws Error.
ImportedScene read_model_file(const ModelRequest& request);

} // namespace unprefab
