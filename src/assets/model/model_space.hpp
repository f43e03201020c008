#pragma once

#include "assets/model/import_settings.hpp"
#include "assets/model/imported_scene.hpp"

#include <glm/ext/matrix_double3x3.hpp>
#include <glm/ext/matrix_double4x4.hpp>
#include <glm/ext/quaternion_double.hpp>

namespace unprefab {

/// From a file's axes, units and pivots to Unity's, alike for nodes, meshes, bind poses and takes.
///
/// A GameObject stands at its node's rotation pivot. Lengths take the scale factor, and no Transform's scale does.
/// The turn to Y-up goes into the top-level nodes, unless the .meta bakes it into everything.
class ModelSpace {
public:
    ModelSpace(const ImportedScene& scene, const ImportSettings& settings);

    /// Unity's units for one of the file's.
    double scale() const { return scale_; }

    /// The Transform of the node's GameObject at a time in a take, or as the file saves the node if `take` is no_index.
    Transform local_transform(uint32_t node_index, uint32_t take, double seconds) const;

    /// A rig of type None leaves skins out.
    bool is_skinned(const ImportedNode& node) const;

    /// From the vertices of the node's geometry to those of its Mesh.
    glm::dmat4 geometry_to_mesh(const ImportedNode& node) const;
    /// From a skinned Mesh to the GameObject of one of its bones.
    Mat4 bind_pose(const ImportedSkin::Bone& bone) const;

private:
    glm::dquat aim(const ImportedNode& node) const;
    glm::dmat4 node_to_object(const ImportedNode& node) const;

    const ImportedScene& scene_;
    /// Swaps and negates axes.
    glm::dmat3 basis_;
    glm::dquat top_rotation_{1, 0, 0, 0};
    double scale_;
    bool imports_skins_;
    bool aims_cameras_;
    bool aims_lights_;
};

} // namespace unprefab
