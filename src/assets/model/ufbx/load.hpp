#pragma once

#include "assets/model/model_formats.hpp"

#include <memory>
#include <ufbx.h>

namespace unprefab {

using UfbxScene = std::shared_ptr<const ufbx_scene>;

/// Parses `file`, and for an OBJ the text of its MTL files. Names keep their bytes. Throws Error.
UfbxScene load_with_ufbx(const ModelRequest& request, ufbx_file_format format, std::string_view file,
                         std::string_view mtl = {});

inline std::string_view text_of(ufbx_string text) {
    return {text.data, text.length};
}

inline glm::dvec3 vector_of(ufbx_vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

inline glm::dmat4 matrix_of(const ufbx_matrix& matrix) {
    return {glm::dvec4(vector_of(matrix.cols[0]), 0), glm::dvec4(vector_of(matrix.cols[1]), 0),
            glm::dvec4(vector_of(matrix.cols[2]), 0), glm::dvec4(vector_of(matrix.cols[3]), 1)};
}

inline ImportedTransform transform_of(const ufbx_transform& transform) {
    const ufbx_quat& rotation = transform.rotation;
    return {vector_of(transform.translation), glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z),
            vector_of(transform.scale)};
}

} // namespace unprefab
