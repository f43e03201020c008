#pragma once

#include "assets/model/gltf/importer.hpp"
#include "assets/model/triangle_mesh.hpp"

namespace unprefab::gltf_import {

/// What the steps of one reading share. Node N of the file is node N of the scene, and so are materials.
struct Reading {
    File& file;
    Importer& importer;
    ArrayOwner& arrays;
    ImportedScene& scene;
    /// For each node of the file that has blend shapes: the id of the first, and how many there are.
    std::map<uint32_t, std::pair<uint32_t, uint32_t>> shapes_of_node;

    /// Returns the index of a new last child.
    uint32_t add_node(uint32_t parent, std::string name) const;
};

// In this order. All throw Error.

/// The nodes, with those of the default scene below the root.
void read_nodes(Reading& reading);
/// The takes' names alone, since one package numbers equal names across all kinds of asset.
void name_takes(Reading& reading);
void read_materials(Reading& reading);
void read_meshes(Reading& reading);
void add_cameras_and_lights(Reading& reading);
/// Decides which node Unity's root stands for.
void choose_root(Reading& reading);
void read_takes(Reading& reading);

} // namespace unprefab::gltf_import
