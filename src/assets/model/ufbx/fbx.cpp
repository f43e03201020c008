#include "assets/model/ufbx/elements.hpp"
#include "assets/model/ufbx/readers.hpp"
#include "base/name_encoding.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

#include <cmath>
#include <set>

namespace unprefab {
namespace {

glm::dvec3 direction_of(ufbx_coordinate_axis axis) {
    glm::dvec3 direction(0);
    direction[axis / 2] = axis % 2 == 0 ? 1 : -1;
    return direction;
}

glm::dmat3 to_y_up(ufbx_coordinate_axes axes) {
    if (!ufbx_coordinate_axes_valid(axes)) return glm::dmat3(1);
    return glm::transpose(glm::dmat3(direction_of(axes.right), direction_of(axes.up), direction_of(axes.front)));
}

/// The file gives the pivot as it lies after scaling.
glm::dvec3 pivot_of(const ufbx_node& node) {
    const auto find = [&](const char* name) { return vector_of(ufbx_find_vec3(&node.props, name, {})); };
    glm::dvec3 pivot = find("ScalingPivot");
    const glm::dvec3 scaled = find("RotationPivot") - find("ScalingOffset") - pivot;
    for (int axis = 0; axis < 3; ++axis)
        if (node.local_transform.scale.v[axis] != 0) pivot[axis] += scaled[axis] / node.local_transform.scale.v[axis];
    return pivot;
}

/// In the order in which the file connects them.
std::vector<uint32_t> children_of(const ufbx_node& node) {
    std::vector<uint32_t> children;
    std::set<const ufbx_node*> listed;
    for (const ufbx_connection& connection : node.element.connections_dst) {
        const ufbx_node* child = ufbx_as_node(connection.src);
        if (child && child->parent == &node && listed.insert(child).second) children.push_back(child->typed_id);
    }
    // Files before FBX 6 connect nothing to the root.
    for (const ufbx_node* child : node.children)
        if (!listed.contains(child)) children.push_back(child->typed_id);
    return children;
}

ImportedCamera camera_of(const ufbx_camera& camera) {
    return {.aim = {.forward = {1, 0, 0}, .up = {0, 1, 0}},
            .near_plane = camera.near_plane,
            .far_plane = camera.far_plane,
            .vertical_degrees = camera.field_of_view_deg.y,
            .is_orthographic = camera.projection_mode == UFBX_PROJECTION_MODE_ORTHOGRAPHIC,
            .orthographic_height = camera.orthographic_size.y};
}

ImportedLight::Type type_of(const ufbx_light& light) {
    switch (light.type) {
    case UFBX_LIGHT_SPOT: return ImportedLight::Type::spot;
    case UFBX_LIGHT_DIRECTIONAL: return ImportedLight::Type::directional;
    case UFBX_LIGHT_AREA: return ImportedLight::Type::area;
    default: return ImportedLight::Type::point;
    }
}

ImportedLight light_of(const ufbx_light& light) {
    const bool has_range = ufbx_find_bool(&light.props, "EnableFarAttenuation", false);
    return {.aim = {.forward = {0, -1, 0}, .up = {0, 0, 1}},
            .type = type_of(light),
            .is_on = light.cast_light,
            .color = Vec3(vector_of(light.color)),
            .intensity = light.intensity,
            .range = has_range ? ufbx_find_real(&light.props, "FarAttenuationEnd", 0) : 0,
            .spot_degrees = light.outer_angle,
            .casts_shadows = light.cast_shadows};
}

ImportedNode node_of(const ufbx_node& node, const NameDecoder& decode) {
    ImportedNode result{.name = decode(text_of(node.name), false),
                        .parent = node.parent ? node.parent->typed_id : no_index,
                        .children = children_of(node),
                        .local = transform_of(node.local_transform),
                        .pivot = pivot_of(node),
                        .ignores_parent_scale = node.inherit_mode == UFBX_INHERIT_MODE_IGNORE_PARENT_SCALE,
                        .is_visible = node.visible,
                        .inherits_visibility = ufbx_find_bool(&node.props, "Visibility Inheritance", true),
                        .is_lod_group = node.attrib_type == UFBX_ELEMENT_LOD_GROUP,
                        .mesh = node.mesh ? node.mesh->typed_id : no_index,
                        .geometry_to_node = matrix_of(node.geometry_to_node)};
    for (const ufbx_material* material : node.materials)
        result.materials.push_back(material ? material->typed_id : no_index);
    if (node.camera) result.camera = camera_of(*node.camera);
    if (node.light) result.light = light_of(*node.light);
    return result;
}

void report_unread_parts(const ufbx_node& node, Subject subject, Report& report) {
    if (node.attrib_type == UFBX_ELEMENT_NURBS_SURFACE || node.attrib_type == UFBX_ELEMENT_NURBS_TRIM_SURFACE)
        report.warn(Code::unsupported, subject, "a NURBS surface is left out; export it as polygons");
    if (node.mesh && node.mesh->skin_deformers.count > 1)
        report.warn(Code::approximated, subject, "a mesh has several skins, and only its first is kept");
}

} // namespace

bool is_fbx(ByteSpan head, std::string_view /*file_name*/) {
    const std::string_view text = without_bom(as_text(head));
    if (text.starts_with("Kaydara FBX Binary")) return true;
    for (std::string_view line : split(text, '\n')) {
        line = trim(line);
        if (line.starts_with("; FBX ") || line.starts_with("FBXHeaderExtension:")) return true;
        if (!line.empty() && line.front() != ';') break;
    }
    return false;
}

ImportedScene read_fbx(const ModelRequest& request) {
    return read_fbx_bytes(request, request.library.contents(request.asset));
}

ImportedScene read_fbx_bytes(const ModelRequest& request, const Bytes& fbx) {
    const UfbxScene file = load_with_ufbx(request, UFBX_FILE_FORMAT_FBX, without_bom(fbx.text()));
    const NameDecoder decode = [&](std::string_view name, bool is_path) {
        if (is_utf8(name)) return std::string(name);
        NameEncoding::Decoded decoded = request.library.name_encoding().decode(name);
        if (decoded.is_escaped) report_escapes(request, decoded.text, is_path);
        return std::move(decoded.text);
    };

    const ufbx_scene_settings& settings = file->settings;
    ImportedScene scene{.to_y_up = to_y_up(settings.axes),
                        .metres_per_unit = std::isnormal(settings.unit_meters) ? settings.unit_meters : 1,
                        .frames_per_second = settings.frames_per_second,
                        .root = file->root_node->typed_id,
                        .owner = file};
    scene.nodes.reserve(file->nodes.count);
    for (const ufbx_node* node : file->nodes) {
        scene.nodes.push_back(node_of(*node, decode));
        report_unread_parts(*node, {request.asset.source, scene.nodes.back().name}, request.report);
    }
    for (const ufbx_mesh* mesh : file->meshes) scene.meshes.push_back(mesh_of(*mesh, decode));
    for (const ufbx_material* material : file->materials) scene.materials.push_back(material_of(*material, decode));
    add_takes(file, decode, scene);
    return scene;
}

} // namespace unprefab
