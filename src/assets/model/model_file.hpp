#pragma once

#include "assets/asset.hpp"
#include "base/math.hpp"

#include <ufbx.h>

namespace unprefab {

class Library;

using ModelScene = std::shared_ptr<const ufbx_scene>;

/// What to read besides nodes, materials and the names of takes.
struct ModelContent {
    bool geometry = false;
    bool animation = false;
    /// Only the first load reports what is wrong with the file.
    bool is_first_load = false;
};

/// An FBX or OBJ file in its own axes and units; ModelSpace converts them. An element has the same `typed_id` in
/// every load of a file. Throws Error.
ModelScene load_model_scene(const Library& library, const Asset& asset, ModelContent content);

inline bool is_obj(const ufbx_scene& scene) {
    return scene.metadata.file_format == UFBX_FILE_FORMAT_OBJ;
}

inline std::string_view text_of(ufbx_string text) {
    return {text.data, text.length};
}

inline glm::dvec3 vector_of(ufbx_vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

} // namespace unprefab
