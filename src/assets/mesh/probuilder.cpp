#include "assets/mesh/probuilder.hpp"

#include "base/error.hpp"
#include "formats/value_math.hpp"

#include <algorithm>
#include <map>

namespace unprefab {
namespace {

struct FieldNames {
    std::string_view positions, faces, shared_vertices, shared_group, tangents, colors, uv0, uv2, uv3;
    std::string_view face_indices, face_smoothing, face_material;
    /// Smoothing groups from this one on are hard.
    int64_t first_hard_group;
};

// ProBuilder 4 renamed everything.
constexpr FieldNames generations[] = {
    {"m_Positions", "m_Faces", "m_SharedVertices", "m_Vertices", "m_Tangents", "m_Colors", "m_Textures0", "m_Textures2",
     "m_Textures3", "m_Indexes", "m_SmoothingGroup", "m_Material", INT64_MAX},
    {"_vertices", "_quads", "_sharedIndices", "array", "_tangents", "_colors", "_uv", "_uv3", "_uv4", "_indices",
     "_smoothingGroup", "_mat", 25},
};

constexpr int64_t most_submeshes = 4096;

const FieldNames* names_of(Value fields) {
    for (const FieldNames& names : generations)
        if (fields[names.positions] && fields[names.faces] && fields[names.shared_vertices]) return &names;
    return nullptr;
}

/// Empty unless the list has an item for each vertex, as ProBuilder has it.
template <class Vector>
std::vector<Vector> per_vertex(Value list, size_t count, Vector (*read)(Value, Vector), Vector fallback = Vector(0)) {
    std::vector<Vector> result;
    if (list.size() != count) return result;
    result.reserve(count);
    for (const Value item : list) result.push_back(read(item, fallback));
    return result;
}

void read_attributes(Value fields, const FieldNames& names, Geometry& geometry) {
    const size_t count = fields[names.positions].size();
    geometry.positions = per_vertex(fields[names.positions], count, vec3_of);
    geometry.tangents = per_vertex(fields[names.tangents], count, vec4_of);
    geometry.colors = per_vertex(fields[names.colors], count, color_of, Vec4(1));
    geometry.uvs[0] = per_vertex(fields[names.uv0], count, vec2_of);
    for (const auto& [set, name] : {std::pair{2, names.uv2}, std::pair{3, names.uv3}}) {
        for (const Vec4 uv : per_vertex(fields[name], count, vec4_of)) {
            geometry.uvs[set].emplace_back(uv.x, uv.y);
            geometry.uvs_zw[set].emplace_back(uv.z, uv.w);
        }
    }
}

/// Faces that have no submesh index are grouped by material, in the order of first use.
size_t submesh_of(Value face, const FieldNames& names, std::vector<Reference>& materials) {
    int64_t index = face["m_SubmeshIndex"].integer(-1);
    if (index < 0) {
        const Reference material = Reference::of(face[names.face_material]);
        const auto is_same = [&](const Reference& other) {
            return other.id == material.id && other.guid == material.guid && other.external == material.external;
        };
        index = std::ranges::find_if(materials, is_same) - materials.begin();
        if (index == std::ssize(materials)) materials.push_back(material);
    }
    if (index >= most_submeshes) fail(Code::limit_exceeded, "a ProBuilder mesh has over {} submeshes", most_submeshes);
    return static_cast<size_t>(index);
}

/// Adds the submeshes, and returns each vertex's smoothing group, which is 0 for a hard one.
std::vector<int64_t> read_faces(Value fields, const FieldNames& names, Geometry& geometry) {
    std::vector<int64_t> groups(geometry.positions.size());
    std::vector<Reference> materials;
    for (const Value face : fields[names.faces]) {
        const size_t submesh = submesh_of(face, names, materials);
        if (submesh >= geometry.submeshes.size()) geometry.submeshes.resize(submesh + 1);
        const int64_t group = face[names.face_smoothing].integer();
        std::vector<uint32_t> indices = face[names.face_indices].numbers<uint32_t>();
        indices.resize(indices.size() / 3 * 3);
        for (const uint32_t index : indices) {
            if (index >= groups.size())
                fail(Code::damaged, "a ProBuilder face names vertex {}, but there are {}", index, groups.size());
            groups[index] = group > 0 && group < names.first_hard_group ? group : 0;
            geometry.submeshes[submesh].indices.push_back(index);
        }
    }
    return groups;
}

Vec3 direction_of(Vec3 sum) {
    return std::isnormal(glm::dot(sum, sum)) ? glm::normalize(sum) : Vec3(0, 1, 0);
}

std::vector<Vec3> hard_normals(const Geometry& geometry) {
    std::vector<Vec3> normals(geometry.positions.size(), Vec3(0));
    for (const Submesh& submesh : geometry.submeshes) {
        for (size_t i = 0; i < submesh.indices.size(); i += 3) {
            const auto corner = [&](size_t which) { return geometry.positions[submesh.indices[i + which]]; };
            const Vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
            for (size_t which = 0; which < 3; ++which) normals[submesh.indices[i + which]] += normal;
        }
    }
    for (Vec3& normal : normals) normal = direction_of(normal);
    return normals;
}

/// Vertices at one position and of one smoothing group share their mean normal.
void smooth(std::vector<uint32_t> coincident, const std::vector<int64_t>& groups, std::vector<Vec3>& normals) {
    std::erase_if(coincident, [&](uint32_t vertex) { return vertex >= groups.size() || groups[vertex] == 0; });
    std::map<int64_t, Vec3> sums;
    for (const uint32_t vertex : coincident) sums.try_emplace(groups[vertex], 0).first->second += normals[vertex];
    for (const uint32_t vertex : coincident) normals[vertex] = direction_of(sums[groups[vertex]]);
}

} // namespace

bool is_probuilder_mesh(Value fields) {
    return names_of(fields) != nullptr;
}

std::shared_ptr<const MeshData> build_probuilder_mesh(Value fields) {
    const FieldNames* names = names_of(fields);
    if (!names) fail(Code::unrecognised, "the component is not a ProBuilder mesh");
    auto mesh = std::make_shared<MeshData>(MeshData{.name = "ProBuilder mesh"});
    Geometry& geometry = mesh->geometry;
    read_attributes(fields, *names, geometry);
    const std::vector<int64_t> groups = read_faces(fields, *names, geometry);
    geometry.normals = hard_normals(geometry);
    for (const Value shared : fields[names->shared_vertices])
        smooth(shared[names->shared_group].numbers<uint32_t>(), groups, geometry.normals);
    return mesh;
}

} // namespace unprefab
