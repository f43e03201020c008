#include "assets/model/mesh_builder.hpp"

#include "assets/animation/clip.hpp"
#include "assets/model/blend_shapes.hpp"
#include "base/error.hpp"

namespace unprefab {
namespace {

/// The strongest joints of a point, normalised. Unity binds a point that has none to the first bone.
SkinWeights weights_of(const ImportedSkin& skin, uint32_t point, const ImportSettings& settings) {
    SkinWeights result;
    size_t count = 0;
    float sum = 0;
    for (const ImportedSkin::Influence& influence :
         point < skin.influences.size() ? skin.influences[point] : std::span<const ImportedSkin::Influence>()) {
        if (count == settings.bones_per_vertex) break;
        const auto weight = static_cast<float>(influence.weight);
        if (!std::isfinite(weight) || weight <= 0 || (count != 0 && weight < settings.least_bone_weight)) continue;
        result.joints[count] = influence.bone;
        result.weights[count++] = weight;
        sum += weight;
    }
    if (count == 0) result.weights[0] = sum = 1;
    for (float& weight : result.weights) weight /= sum;
    return result;
}

void add_bones(const ImportedSkin& skin, const ModelSpace& space, const ModelHierarchy& hierarchy, MeshData& data) {
    if (skin.bones.size() > UINT16_MAX) fail(Code::limit_exceeded, "a mesh has more than {} bones", UINT16_MAX);
    for (const ImportedSkin::Bone& imported : skin.bones) {
        const uint32_t index = hierarchy.node_of_source[imported.node];
        const ModelNode& bone = hierarchy.nodes[index == no_index ? 0 : index];
        data.geometry.bind_poses.push_back(space.bind_pose(imported));
        data.bone_names.push_back(bone.name);
        data.bone_path_hashes.push_back(name_hash(bone.relative_path()));
    }
}

} // namespace

MeshData build_model_mesh(const ImportedScene& scene, const ImportSettings& settings, const ModelHierarchy& hierarchy,
                          const MeshSource& source) {
    const ImportedNode& node = scene.nodes[source.node];
    const ImportedMesh& mesh = scene.meshes[node.mesh];
    const ModelSpace space(scene, settings);
    const Surface surface(mesh, source, space.geometry_to_mesh(node), settings.weld_vertices);

    const bool has_normals = settings.normals != NormalMode::none;
    const bool calculates = settings.normals == NormalMode::calculate || !mesh.normals;
    const bool calculates_shapes = source.has_blend_shapes && settings.blend_shape_normals == NormalMode::calculate;
    std::optional<NormalCalculator> calculator;
    if (has_normals && (calculates || calculates_shapes))
        calculator.emplace(surface, settings, source.has_blend_shapes);
    std::span<const Vec3> normals;
    if (calculator && calculates) normals = calculator->normals();

    MeshData data{.name = source.name, .lacks_generated_lightmap_uvs = settings.generate_lightmap_uvs};
    const VertexOrigins origins = add_vertices(surface, source, settings, normals, data.geometry);
    if (source.is_skinned) {
        const ImportedSkin& skin = mesh.skin;
        add_bones(skin, space, hierarchy, data);
        data.geometry.skin.reserve(origins.corners.size());
        for (const uint32_t corner : origins.corners)
            data.geometry.skin.push_back(
                weights_of(skin, surface.file_vertex_of(surface.corners[corner].point), settings));
    }
    if (source.has_blend_shapes) add_blend_shapes(surface, origins, settings, calculator, data);
    return data;
}

} // namespace unprefab
