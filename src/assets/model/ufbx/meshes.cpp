#include "assets/model/ufbx/elements.hpp"

#include <algorithm>
#include <cstddef>

namespace unprefab {
namespace {

/// One of ufbx's arrays as our type of the same layout, without a copy.
template <class Ours, class List>
std::span<const Ours> view_of(const List& list) {
    static_assert(sizeof(Ours) == sizeof(*list.data) && alignof(Ours) <= alignof(decltype(*list.data)));
    return {reinterpret_cast<const Ours*>(list.data), list.count};
}
static_assert(offsetof(ufbx_face, num_indices) == offsetof(ImportedMesh::Face, size));
static_assert(offsetof(ufbx_skin_weight, weight) == offsetof(ImportedSkin::Influence, weight));
static_assert(UFBX_NO_INDEX == no_index);

template <class Vector, class Attribute>
CornerAttribute<Vector> attribute_of(const Attribute& attribute) {
    if (!attribute.exists) return {};
    return {view_of<Vector>(attribute.values), view_of<uint32_t>(attribute.indices)};
}

ImportedSkin skin_of(const ufbx_skin_deformer& deformer, size_t position_count) {
    ImportedSkin skin;
    for (const ufbx_skin_cluster* cluster : deformer.clusters)
        skin.bones.push_back({cluster->bone_node->typed_id, matrix_of(cluster->mesh_node_to_bone)});
    // ufbx sorts a vertex's weights, the strongest first.
    const auto weights = view_of<ImportedSkin::Influence>(deformer.weights);
    const std::span vertices(deformer.vertices.data, std::min(deformer.vertices.count, position_count));
    skin.influences.reserve(vertices.size());
    for (const ufbx_skin_vertex& vertex : vertices)
        skin.influences.push_back(weights.subspan(vertex.weight_begin, vertex.num_weights));
    return skin;
}

ImportedBlendShape blend_shape_of(const ufbx_blend_channel& channel, const NameDecoder& decode) {
    ImportedBlendShape shape{
        .name = decode(text_of(channel.name), false), .id = channel.typed_id, .weight = channel.weight};
    for (const ufbx_blend_keyframe& frame : channel.keyframes)
        shape.frames.push_back(
            {.full_weight = frame.target_weight > 0 ? frame.target_weight : 1,
             .positions = view_of<uint32_t>(frame.shape->offset_vertices).first(frame.shape->num_offsets),
             .offsets = view_of<glm::dvec3>(frame.shape->position_offsets),
             .normal_offsets = view_of<glm::dvec3>(frame.shape->normal_offsets)});
    return shape;
}

std::vector<std::pair<uint32_t, uint32_t>> smooth_corner_pairs(const ufbx_mesh& mesh) {
    std::vector<ufbx_topo_edge> edges(mesh.num_indices);
    ufbx_compute_topology(&mesh, edges.data(), edges.size());
    std::vector<std::pair<uint32_t, uint32_t>> pairs;
    for (uint32_t corner = 0; corner < edges.size(); ++corner) {
        const ufbx_topo_edge& edge = edges[corner];
        if (edge.twin == UFBX_NO_INDEX) continue;
        const bool is_smooth = mesh.edge_smoothing.count != 0
                                   ? edge.edge < mesh.edge_smoothing.count && mesh.edge_smoothing[edge.edge]
                                   : mesh.face_smoothing[edge.face] && mesh.face_smoothing[edges[edge.twin].face];
        if (is_smooth) pairs.emplace_back(corner, edges[edge.twin].next);
    }
    return pairs;
}

} // namespace

ImportedMesh mesh_of(const ufbx_mesh& mesh, const NameDecoder& decode) {
    ImportedMesh result{.positions = view_of<glm::dvec3>(mesh.vertices),
                        .corners = view_of<uint32_t>(mesh.vertex_indices),
                        .faces = view_of<ImportedMesh::Face>(mesh.faces),
                        .face_slots = view_of<uint32_t>(mesh.face_material),
                        .slot_count = static_cast<uint32_t>(mesh.materials.count),
                        .normals = attribute_of<glm::dvec3>(mesh.vertex_normal),
                        .tangents = attribute_of<glm::dvec3>(mesh.vertex_tangent),
                        .bitangents = attribute_of<glm::dvec3>(mesh.vertex_bitangent),
                        .colors = attribute_of<glm::dvec4>(mesh.vertex_color)};
    for (const ufbx_uv_set& set : mesh.uv_sets)
        if (const auto uvs = attribute_of<glm::dvec2>(set.vertex_uv)) result.uv_sets.push_back(uvs);
    if (mesh.skin_deformers.count != 0) result.skin = skin_of(*mesh.skin_deformers[0], mesh.vertices.count);
    for (const ufbx_blend_deformer* deformer : mesh.blend_deformers)
        for (const ufbx_blend_channel* channel : deformer->channels)
            if (channel->keyframes.count != 0) result.blend_shapes.push_back(blend_shape_of(*channel, decode));

    result.triangulate = [&mesh](ImportedMesh::Face face, std::vector<uint32_t>& triangles) {
        triangles.resize((face.size - size_t{2}) * 3);
        triangles.resize(size_t{3} * ufbx_triangulate_face(triangles.data(), triangles.size(), &mesh,
                                                           {face.first_corner, face.size}));
    };
    if (mesh.edge_smoothing.count != 0 || mesh.face_smoothing.count != 0)
        result.smooth_corner_pairs = [&mesh] { return smooth_corner_pairs(mesh); };
    return result;
}

} // namespace unprefab
