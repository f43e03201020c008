#pragma once

#ifdef UNPREFAB_HAS_ASSIMP

#include "assets/model/assimp/load.hpp"
#include "assets/model/keyed_animation.hpp"
#include "assets/model/model_formats.hpp"
#include "assets/model/triangle_mesh.hpp"

namespace unprefab::assimp_import {

/// Nodes of the ImportedScene, by the label that assimp's bones, channels, lights and cameras know them by.
using NodesByLabel = std::map<std::string, uint32_t, std::less<>>;

template <class Item>
std::span<Item> span_of(Item* items, unsigned count) {
    return {items, items ? count : 0};
}

inline glm::dvec3 vector_of(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

glm::dmat4 matrix_of(const aiMatrix4x4& matrix);
/// As UTF-8.
std::string name_of(const aiString& name, const ModelRequest& request);

ImportedMaterial material_of(const aiMaterial& material, const ModelRequest& request);
/// Adds one of the parts into which assimp cuts a mesh by material.
void add_part(const aiMesh& part, uint32_t material, const NodesByLabel& nodes, const ModelRequest& request,
              TriangleMesh& mesh);
/// With `as_one_take`, all of the file's animations play together.
void add_takes(const aiScene& file, const NodesByLabel& nodes, bool as_one_take, const ModelRequest& request,
               ImportedScene& scene);
void add_cameras_and_lights(const aiScene& file, const NodesByLabel& nodes, ImportedScene& scene);

} // namespace unprefab::assimp_import

#endif
