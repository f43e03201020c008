#include "assets/model/model_space.hpp"

#include <glm/gtc/quaternion.hpp>

namespace unprefab {
namespace {

constexpr glm::dquat no_rotation(1, 0, 0, 0);

glm::dvec3 direction_of(ufbx_coordinate_axis axis) {
    glm::dvec3 direction(0);
    direction[axis / 2] = axis % 2 == 0 ? 1 : -1;
    return direction;
}

/// To X right, Y up and Z towards the viewer.
glm::dmat3 to_y_up(ufbx_coordinate_axes axes) {
    if (!ufbx_coordinate_axes_valid(axes)) return glm::dmat3(1);
    return glm::transpose(glm::dmat3(direction_of(axes.right), direction_of(axes.up), direction_of(axes.front)));
}

glm::dmat3 mirror(int axis) {
    glm::dmat3 matrix(1);
    matrix[axis][axis] = -1;
    return matrix;
}

glm::dmat4 matrix_of(const ufbx_matrix& matrix) {
    return {glm::dvec4(vector_of(matrix.cols[0]), 0), glm::dvec4(vector_of(matrix.cols[1]), 0),
            glm::dvec4(vector_of(matrix.cols[2]), 0), glm::dvec4(vector_of(matrix.cols[3]), 1)};
}

/// The point of the node's own space that it turns about. The file gives it as it lies after scaling.
glm::dvec3 pivot_of(const ufbx_node& node) {
    const auto find = [&](const char* name) { return vector_of(ufbx_find_vec3(&node.props, name, {})); };
    glm::dvec3 pivot = find("ScalingPivot");
    const glm::dvec3 scaled = find("RotationPivot") - find("ScalingOffset") - pivot;
    for (int axis = 0; axis < 3; ++axis)
        if (node.local_transform.scale.v[axis] != 0) pivot[axis] += scaled[axis] / node.local_transform.scale.v[axis];
    return pivot;
}

/// A scale along axes that `basis` swaps.
glm::dvec3 swap_axes(const glm::dmat3& basis, glm::dvec3 scale) {
    return glm::matrixCompMult(basis, basis) * scale;
}

glm::dquat change_basis(const glm::dmat3& basis, glm::dquat rotation) {
    return {rotation.w, basis * glm::dvec3(rotation.x, rotation.y, rotation.z) * glm::determinant(basis)};
}

} // namespace

ModelSpace::ModelSpace(const ufbx_scene& scene, const ImportSettings& settings)
    : basis_(mirror(0)), scale_(settings.global_scale), imports_skins_(settings.animation_type != AnimationType::none),
      aims_cameras_(settings.import_cameras), aims_lights_(settings.import_lights) {
    if (is_obj(scene)) {
        if (settings.bake_axis_conversion) basis_ = mirror(2);
        return;
    }
    if (settings.use_file_scale && std::isnormal(scene.settings.unit_meters)) scale_ *= scene.settings.unit_meters;
    const glm::dmat3 axes = to_y_up(scene.settings.axes);
    if (settings.bake_axis_conversion)
        basis_ = mirror(2) * axes;
    else if (glm::determinant(axes) < 0)
        basis_ *= axes;
    else
        top_rotation_ = change_basis(basis_, glm::quat_cast(axes));
}

/// An FBX camera looks along X and a light down Y, while Unity's look along Z.
glm::dquat ModelSpace::aim(const ufbx_node& node) const {
    const bool is_camera = node.camera && aims_cameras_;
    if (!is_camera && !(node.light && aims_lights_)) return no_rotation;
    const glm::dvec3 forward = basis_ * (is_camera ? glm::dvec3(1, 0, 0) : glm::dvec3(0, -1, 0));
    const glm::dvec3 up = basis_ * (is_camera ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1));
    return glm::quat_cast(glm::dmat3(glm::cross(up, forward), up, forward));
}

Transform ModelSpace::local_transform(const ufbx_node& node, const ufbx_anim_stack* take, double seconds) const {
    const auto evaluate = [&](const ufbx_node& of) {
        return take ? ufbx_evaluate_transform(take->anim, &of, seconds) : of.local_transform;
    };
    const ufbx_transform local = evaluate(node);
    const glm::dquat rotation(local.rotation.w, local.rotation.x, local.rotation.y, local.rotation.z);
    glm::dvec3 scale = vector_of(local.scale);
    glm::dvec3 position = vector_of(local.translation) + rotation * (scale * pivot_of(node));
    glm::dquat outer = top_rotation_;
    if (node.parent && !node.parent->is_root) {
        position -= pivot_of(*node.parent);
        outer = glm::conjugate(aim(*node.parent));
        if (node.inherit_mode == UFBX_INHERIT_MODE_IGNORE_PARENT_SCALE) {
            const ufbx_vec3 parent_scale = evaluate(*node.parent).scale;
            for (int axis = 0; axis < 3; ++axis)
                if (parent_scale.v[axis] != 0) scale[axis] /= parent_scale.v[axis];
        }
    }
    const glm::dquat inner = aim(node);
    return {.position = outer * (basis_ * position) * scale_,
            .rotation = Quat(glm::normalize(outer * change_basis(basis_, rotation) * inner)),
            .scale = swap_axes(glm::mat3_cast(glm::conjugate(inner)) * basis_, scale)};
}

glm::dmat4 ModelSpace::node_to_object(const ufbx_node& node) const {
    const glm::dmat3 linear = glm::mat3_cast(glm::conjugate(aim(node))) * basis_ * scale_;
    glm::dmat4 matrix(linear);
    matrix[3] = glm::dvec4(linear * -pivot_of(node), 1);
    return matrix;
}

bool ModelSpace::is_skinned(const ufbx_node& node) const {
    return imports_skins_ && node.mesh && node.mesh->skin_deformers.count != 0 &&
           node.mesh->skin_deformers[0]->clusters.count != 0;
}

glm::dmat4 ModelSpace::geometry_to_mesh(const ufbx_node& node) const {
    // Bones place a skin, so its vertices do not shift with the pivot.
    return (is_skinned(node) ? glm::dmat4(basis_ * scale_) : node_to_object(node)) * matrix_of(node.geometry_to_node);
}

Mat4 ModelSpace::bind_pose(const ufbx_skin_cluster& cluster) const {
    return node_to_object(*cluster.bone_node) * matrix_of(cluster.mesh_node_to_bone) *
           glm::dmat4(glm::transpose(basis_) / scale_);
}

} // namespace unprefab
