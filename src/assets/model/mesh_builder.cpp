#include "assets/model/mesh_builder.hpp"

#include "assets/animation/clip.hpp"
#include "assets/model/blend_shapes.hpp"
#include "base/error.hpp"

namespace unprefab {
namespace {

/// The strongest joints of a point, normalised. Unity binds a point that has none to the first bone.
SkinWeights weights_of(const ufbx_skin_deformer& skin, uint32_t point, const ImportSettings& settings) {
    SkinWeights result;
    size_t count = 0;
    float sum = 0;
    const ufbx_skin_vertex vertex = point < skin.vertices.count ? skin.vertices[point] : ufbx_skin_vertex{};
    // ufbx sorts them, the strongest first.
    for (uint32_t i = 0; i < vertex.num_weights && count < settings.bones_per_vertex; ++i) {
        const ufbx_skin_weight influence = skin.weights[vertex.weight_begin + i];
        const auto weight = static_cast<float>(influence.weight);
        if (!std::isfinite(weight) || weight <= 0 || (count != 0 && weight < settings.least_bone_weight)) continue;
        result.joints[count] = influence.cluster_index;
        result.weights[count++] = weight;
        sum += weight;
    }
    if (count == 0) result.weights[0] = sum = 1;
    for (float& weight : result.weights) weight /= sum;
    return result;
}

void add_bones(const ufbx_skin_deformer& skin, const ModelSpace& space, const ModelOutline& outline, MeshData& data) {
    if (skin.clusters.count > UINT16_MAX) fail(Code::limit_exceeded, "a mesh has more than {} bones", UINT16_MAX);
    for (const ufbx_skin_cluster* cluster : skin.clusters) {
        const uint32_t place = outline.places[cluster->bone_node->typed_id];
        const ModelNode& bone = outline.nodes[place == no_place ? 0 : place];
        data.geometry.bind_poses.push_back(space.bind_pose(*cluster));
        data.bone_names.push_back(bone.name);
        data.bone_path_hashes.push_back(name_hash(bone.relative_path()));
    }
}

} // namespace

MeshData build_model_mesh(const ufbx_scene& scene, const ImportSettings& settings, const ModelOutline& outline,
                          const MeshSource& source) {
    const ufbx_node& node = *scene.nodes[source.node];
    const ModelSpace space(scene, settings);
    const Surface surface(*node.mesh, source, space.geometry_to_mesh(node), settings.weld_vertices);

    const bool has_normals = settings.normals != NormalMode::none;
    const bool calculates = settings.normals == NormalMode::calculate || !node.mesh->vertex_normal.exists;
    const bool calculates_shapes = source.has_blend_shapes && settings.blend_shape_normals == NormalMode::calculate;
    std::optional<NormalCalculator> calculator;
    if (has_normals && (calculates || calculates_shapes))
        calculator.emplace(surface, settings, source.has_blend_shapes);
    std::span<const Vec3> normals;
    if (calculator && calculates) normals = calculator->normals();

    MeshData data{.name = source.name, .lacks_generated_lightmap_uvs = settings.generate_lightmap_uvs};
    const VertexOrigins origins = add_vertices(surface, source, settings, normals, data.geometry);
    if (source.is_skinned) {
        const ufbx_skin_deformer& skin = *node.mesh->skin_deformers[0];
        add_bones(skin, space, outline, data);
        data.geometry.skin.reserve(origins.corners.size());
        for (const uint32_t corner : origins.corners)
            data.geometry.skin.push_back(
                weights_of(skin, surface.file_vertex_of(surface.corners[corner].point), settings));
    }
    if (source.has_blend_shapes) add_blend_shapes(surface, origins, settings, calculator, data);
    return data;
}

} // namespace unprefab
