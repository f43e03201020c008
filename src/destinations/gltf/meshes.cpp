#include "destinations/gltf/meshes.hpp"

#include "destinations/gltf/geometry_accessors.hpp"

#include <algorithm>

namespace unprefab {
namespace {

int mode_of(Topology topology) {
    constexpr int modes[] = {4, 1, 3, 0};
    return modes[static_cast<int>(topology)];
}

/// glTF wants sets without gaps, and one for every map, even on a mesh that has none.
size_t uv_set_count(const Geometry& geometry, const Material* material) {
    const size_t kept = !material || material->uses_all_uv_sets ? Geometry::uv_sets : 2;
    size_t count = 0;
    for (size_t set = 0; set < kept; ++set)
        if (!geometry.uvs[set].empty()) count = set + 1;
    if (material)
        for (const TextureUse* map : material->maps()) count = std::max<size_t>(count, map->uv_set + 1);
    return std::min(count, Geometry::uv_sets);
}

bool has_morph_targets(const Mesh& mesh) {
    return !mesh.is_shape_only && !mesh.geometry->morph_targets.empty();
}

/// All but the positions.
void write_attributes(JsonWriter& json, GeometryAccessors& accessors, const Mesh& mesh, const Primitive& primitive) {
    const Material* material = primitive.material.get();
    const Geometry& geometry = *mesh.geometry;
    if (!geometry.normals.empty()) json.member("NORMAL", accessors.normals());
    if (!geometry.tangents.empty() && (!material || material->normal_map || material->uses_all_uv_sets))
        json.member("TANGENT", accessors.tangents());
    for (size_t set = 0; set < primitive.color_sets.size(); ++set)
        json.member("COLOR_" + std::to_string(set), accessors.floats(*primitive.color_sets[set], "VEC4"));
    if (primitive.color_sets.empty() && !geometry.colors.empty() && (!material || material->uses_vertex_colors))
        json.member("COLOR_0", accessors.colors());
    for (size_t set = 0; set < uv_set_count(geometry, material); ++set) {
        json.member("TEXCOORD_" + std::to_string(set), accessors.uvs(set));
        if (!geometry.uvs_zw[set].empty() && (!material || material->uses_all_uv_sets))
            json.member("_TEXCOORD_" + std::to_string(set) + "_ZW", accessors.uvs_zw(set));
    }
    if (mesh.is_skinned) json.member("JOINTS_0", accessors.joints()).member("WEIGHTS_0", accessors.weights());
}

void write_primitive(JsonWriter& json, GeometryAccessors& accessors, GltfMaterials& materials, const Mesh& mesh,
                     const Primitive& primitive) {
    json.begin_object().key("attributes").begin_object().member("POSITION", accessors.positions());
    if (!mesh.is_shape_only) write_attributes(json, accessors, mesh, primitive);
    json.end_object().member("indices", accessors.indices(primitive.submesh));
    const Topology topology = mesh.geometry->submeshes[primitive.submesh].topology;
    if (topology != Topology::triangles) json.member("mode", mode_of(topology));
    if (primitive.material) json.member("material", materials.add(*primitive.material));
    if (has_morph_targets(mesh)) json.key("targets").raw(accessors.morph_targets());
    json.end_object();
}

} // namespace

std::vector<const std::vector<float>*> default_morph_weights(const Scene& scene) {
    std::vector<const std::vector<float>*> weights(scene.meshes.size());
    for (const Node& node : scene.nodes)
        if (node.mesh && !weights[*node.mesh]) weights[*node.mesh] = &node.morph_weights;
    return weights;
}

void write_meshes(GltfDocument& document, GltfMaterials& materials, const Scene& scene) {
    const std::vector<const std::vector<float>*> weights = default_morph_weights(scene);
    std::map<const Geometry*, GeometryAccessors> geometries;
    for (const Mesh& mesh : scene.meshes) {
        const auto [entry, is_new] = geometries.try_emplace(mesh.geometry.get(), document, *mesh.geometry);
        GeometryAccessors& accessors = entry->second;
        if (is_new && document.shares_buffers()) document.add_shared_buffer(mesh.name, [&] { accessors.write_all(); });
        const auto [json, index] = document.begin("meshes");
        json.member("name", mesh.name).key("primitives").begin_array();
        for (const Primitive& primitive : mesh.primitives) write_primitive(json, accessors, materials, mesh, primitive);
        json.end_array();
        if (has_morph_targets(mesh)) {
            if (weights[index] && !weights[index]->empty()) json.key("weights").array(*weights[index]);
            json.key("extras").begin_object().key("targetNames").begin_array();
            for (const MorphTarget& target : mesh.geometry->morph_targets) json.value(target.name);
            json.end_array().end_object();
        }
        json.end_object();
    }
}

} // namespace unprefab
