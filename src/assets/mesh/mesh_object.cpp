#include "assets/mesh/mesh_object.hpp"

#include "assets/mesh/blend_shapes.hpp"
#include "assets/mesh/compressed_mesh.hpp"
#include "assets/mesh/skin_weights.hpp"
#include "assets/mesh/submeshes.hpp"
#include "assets/mesh/vertex_data.hpp"
#include "formats/value_math.hpp"

namespace unprefab {
namespace {

VertexFormats vertex_formats_of(Value fields) {
    // Both came with 2019.1. Only text spells out the version.
    const bool is_new =
        fields["m_VariableBoneCountWeights"] || fields["m_VertexData"]["serializedVersion"].integer() > 2;
    return is_new ? VertexFormats::since_2019 : VertexFormats::before_2019;
}

/// Before Unity 3.5 each attribute is a list of its own.
void read_attribute_lists(Value fields, Geometry& geometry) {
    const size_t count = fields["m_Vertices"].size();
    const auto read = [&](Value list, auto& attribute, auto convert) {
        if (list.size() != count) return;
        for (const Value item : list) attribute.push_back(convert(item));
    };
    const auto vec2 = [](Value item) { return vec2_of(item); };
    const auto vec3 = [](Value item) { return vec3_of(item); };
    read(fields["m_Vertices"], geometry.positions, vec3);
    read(fields["m_Normals"], geometry.normals, vec3);
    read(fields["m_Tangents"], geometry.tangents, [](Value item) { return vec4_of(item); });
    read(fields["m_Colors"], geometry.colors, [](Value item) { return color_of(item); });
    read(fields["m_UV"], geometry.uvs[0], vec2);
    read(fields["m_UV1"], geometry.uvs[1], vec2);
}

/// m_Skin, until 2018.1: a struct for each vertex.
void read_legacy_skin(Value list, SkinBuilder& builder) {
    constexpr std::pair<std::string_view, std::string_view> keys[] = {{"boneIndex[0]", "weight[0]"},
                                                                      {"boneIndex[1]", "weight[1]"},
                                                                      {"boneIndex[2]", "weight[2]"},
                                                                      {"boneIndex[3]", "weight[3]"}};
    for (const Value& vertex : list.children()) {
        for (const auto& [joint, weight] : keys)
            builder.add(static_cast<uint32_t>(vertex[joint].integer()), vertex[weight].real());
        builder.end_vertex();
    }
}

/// For more than four bones. The words begin with where each vertex's own words start, and where the last one's end.
/// Each of a vertex's words has a weight in its high half and a joint in its low half.
void read_variable_skin(const std::vector<uint32_t>& words, size_t vertex_count, SkinBuilder& builder) {
    for (size_t vertex = 0; vertex < vertex_count; ++vertex) {
        if (words.size() <= vertex_count || words[vertex] > words[vertex + 1] || words[vertex + 1] > words.size())
            fail(Code::damaged, "the bone weights of vertex {} lie outside m_VariableBoneCountWeights", vertex);
        for (uint32_t i = words[vertex]; i < words[vertex + 1]; ++i)
            builder.add(words[i] & UINT16_MAX, static_cast<float>(words[i] >> 16) / UINT16_MAX);
        builder.end_vertex();
    }
}

void read_skin(Value fields, const std::optional<VertexData>& vertices, Geometry& geometry, Report& report,
               Subject subject) {
    // Unity does not skin a mesh that has no bind poses, whatever weights it holds.
    if (geometry.bind_poses.empty()) return;
    const size_t count = geometry.positions.size();
    SkinBuilder builder(count, geometry.bind_poses.size());
    if (const auto words = fields["m_VariableBoneCountWeights"]["m_Data"].numbers<uint32_t>(); !words.empty())
        read_variable_skin(words, count, builder);
    else if (has_compressed_skin(fields["m_CompressedMesh"]))
        read_compressed_skin(fields["m_CompressedMesh"], count, builder);
    else if (vertices && vertices->has_skin())
        vertices->read_skin(builder);
    else
        read_legacy_skin(fields["m_Skin"], builder);

    if (!builder.skin.empty() && builder.skin.size() != count)
        fail(Code::damaged, "it has bone weights for {} of its {} vertices", builder.skin.size(), count);
    geometry.skin = std::move(builder.skin);
    if (builder.trimmed != 0) {
        report.warn(Code::approximated, subject,
                    fmt::format("{} vertices have more than four bones; the four strongest are kept", builder.trimmed));
    }
    if (builder.repaired != 0) {
        report.warn(Code::repaired, subject,
                    fmt::format("{} vertices have no bone, or name one that the mesh lacks; they follow their other "
                                "bones, or else the first",
                                builder.repaired));
    }
}

} // namespace

MeshData read_mesh_object(Value fields, const MeshOrigin& origin, Report& report) {
    MeshData mesh{.name = std::string(fields["m_Name"].text())};
    const Subject subject{origin.asset, fields["m_Name"].text()};
    Geometry& geometry = mesh.geometry;
    for (const Value& pose : fields["m_BindPose"].children()) geometry.bind_poses.push_back(mat4_of(pose));

    std::optional<VertexData> vertices;
    if (const Value compressed = fields["m_CompressedMesh"]; has_compressed_vertices(compressed)) {
        read_compressed_attributes(compressed, geometry);
    } else if (!fields["m_VertexData"]) {
        read_attribute_lists(fields, geometry);
    } else {
        vertices.emplace(fields["m_VertexData"], origin.streamed, vertex_formats_of(fields), origin.order);
        vertices->read_attributes(geometry);
    }
    geometry.submeshes = read_submeshes(fields, geometry.positions.size(), origin.order);
    read_skin(fields, vertices, geometry, report, subject);
    read_blend_shapes(fields["m_Shapes"], mesh);

    mesh.bone_path_hashes = fields["m_BoneNameHashes"].numbers<uint32_t>();
    if (mesh.bone_path_hashes.size() != geometry.bind_poses.size()) mesh.bone_path_hashes.clear();
    if (const int64_t levels = fields["m_MeshLodInfo"]["m_NumLevels"].integer(); levels > 1)
        report.inform(Code::not_drawn, subject,
                      fmt::format("of the mesh's {} levels of detail, the finest is kept", levels));
    return mesh;
}

} // namespace unprefab
