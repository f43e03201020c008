#include "assets/model/model_space.hpp"

#include <glm/gtc/quaternion.hpp>

namespace unprefab {
namespace {

constexpr glm::dquat no_rotation(1, 0, 0, 0);

glm::dmat3 mirror(int axis) {
    glm::dmat3 matrix(1);
    matrix[axis][axis] = -1;
    return matrix;
}

/// A scale along axes that `basis` swaps.
glm::dvec3 swap_axes(const glm::dmat3& basis, glm::dvec3 scale) {
    return glm::matrixCompMult(basis, basis) * scale;
}

glm::dquat change_basis(const glm::dmat3& basis, glm::dquat rotation) {
    return {rotation.w, basis * glm::dvec3(rotation.x, rotation.y, rotation.z) * glm::determinant(basis)};
}

} // namespace

ModelSpace::ModelSpace(const ImportedScene& scene, const ImportSettings& settings)
    : scene_(scene), basis_(mirror(0)), scale_(settings.global_scale),
      imports_skins_(settings.animation_type != AnimationType::none), aims_cameras_(settings.import_cameras),
      aims_lights_(settings.import_lights) {
    if (settings.use_file_scale) scale_ *= scene.metres_per_unit;
    const glm::dmat3& axes = scene.to_y_up;
    if (settings.bake_axis_conversion || (scene.scripted && scene.scripted->negates_z))
        basis_ = mirror(2) * axes;
    else if (glm::determinant(axes) < 0)
        basis_ *= axes;
    else
        top_rotation_ = change_basis(basis_, glm::quat_cast(axes));
}

/// Unity's cameras and lights look along Z.
glm::dquat ModelSpace::aim(const ImportedNode& node) const {
    const bool is_camera = node.camera && aims_cameras_;
    if (!is_camera && !(node.light && aims_lights_)) return no_rotation;
    const ImportedAim& axes =
        is_camera ? node.camera->aim : node.light->aim; // NOLINT(bugprone-unchecked-optional-access)
    const glm::dvec3 forward = basis_ * axes.forward;
    const glm::dvec3 up = basis_ * axes.up;
    return glm::quat_cast(glm::dmat3(glm::cross(up, forward), up, forward));
}

Transform ModelSpace::local_transform(uint32_t node_index, uint32_t take, double seconds) const {
    const auto evaluate = [&](uint32_t index) {
        return take != no_index ? scene_.animation->transform(take, index, seconds) : scene_.nodes[index].local;
    };
    const ImportedNode& node = scene_.nodes[node_index];
    auto [position, rotation, scale] = evaluate(node_index);
    position += rotation * (scale * node.pivot);
    glm::dquat outer = top_rotation_;
    if (node.parent != no_index && node.parent != scene_.root) {
        position -= scene_.nodes[node.parent].pivot;
        outer = glm::conjugate(aim(scene_.nodes[node.parent]));
        if (node.ignores_parent_scale) {
            const glm::dvec3 parent_scale = evaluate(node.parent).scale;
            for (int axis = 0; axis < 3; ++axis)
                if (parent_scale[axis] != 0) scale[axis] /= parent_scale[axis];
        }
    }
    const glm::dquat inner = aim(node);
    return {.position = outer * (basis_ * position) * scale_,
            .rotation = Quat(glm::normalize(outer * change_basis(basis_, rotation) * inner)),
            .scale = swap_axes(glm::mat3_cast(glm::conjugate(inner)) * basis_, scale)};
}

glm::dmat4 ModelSpace::node_to_object(const ImportedNode& node) const {
    const glm::dmat3 linear = glm::mat3_cast(glm::conjugate(aim(node))) * basis_ * scale_;
    glm::dmat4 matrix(linear);
    matrix[3] = glm::dvec4(linear * -node.pivot, 1);
    return matrix;
}

bool ModelSpace::is_skinned(const ImportedNode& node) const {
    return imports_skins_ && node.mesh != no_index && !scene_.meshes[node.mesh].skin.bones.empty();
}

glm::dmat4 ModelSpace::geometry_to_mesh(const ImportedNode& node) const {
    // Bones place a skin, so its vertices do not shift with the pivot.
    return (is_skinned(node) ? glm::dmat4(basis_ * scale_) : node_to_object(node)) * node.geometry_to_node;
}

Mat4 ModelSpace::bind_pose(const ImportedSkin::Bone& bone) const {
    return node_to_object(scene_.nodes[bone.node]) * bone.mesh_to_bone * glm::dmat4(glm::transpose(basis_) / scale_);
}

} // namespace unprefab
