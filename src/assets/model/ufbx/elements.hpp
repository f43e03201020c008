#pragma once

#include "assets/model/ufbx/load.hpp"
#include "base/name_encoding.hpp"

namespace unprefab {

// From ufbx's elements to those of an ImportedScene, for both formats. A mesh, a material and a blend shape keep their
// `typed_id` as their index or id.

/// Brings one of the file's names into UTF-8. `is_path` is true for a texture's, whose folders do not matter.
using NameDecoder = std::function<std::string(std::string_view name, bool is_path)>;

/// Warns if the name holds escaped bytes. An artist's folders often do, at no loss.
inline void report_escapes(const ModelRequest& request, std::string_view name, bool is_path) {
    if (is_path) name.remove_prefix(name.find_last_of("/\\") + 1);
    if (name.find('%') != std::string_view::npos)
        request.library.name_encoding().warn_of_escaped_name(request.report, {request.asset.source, name});
}

/// The result points into the ufbx scene.
ImportedMesh mesh_of(const ufbx_mesh& mesh, const NameDecoder& decode);
ImportedMaterial material_of(const ufbx_material& material, const NameDecoder& decode);

/// Fills `takes` and `animation`. A node's index must be its `typed_id`.
void add_takes(const UfbxScene& file, const NameDecoder& decode, ImportedScene& scene);

} // namespace unprefab
