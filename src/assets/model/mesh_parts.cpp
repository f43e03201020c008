#include "assets/model/mesh_parts.hpp"

#include "assets/model/vertices.hpp"

#include <algorithm>

namespace unprefab {
namespace {

constexpr size_t vertices_per_part = 65'534;

std::string part_name(const MeshSource& whole, size_t part) {
    return whole.name + "_MeshPart" + std::to_string(part);
}

/// Unity also splits vertices for tangents and lightmaps, so the .meta knows the number of parts better than we do.
size_t parts_in_table(const ImportSettings& settings, const MeshSource& whole) {
    const auto rows =
        settings.importer["fileIDToRecycleName"].or_else(settings.importer["internalIDToNameTable"]).entries();
    size_t count = 0;
    while (std::ranges::any_of(rows,
                               [name = part_name(whole, count)](const auto& row) { return row.second.text() == name; }))
        ++count;
    return count;
}

} // namespace

std::vector<MeshSource> mesh_parts(const ImportedScene& scene, const ImportSettings& settings,
                                   const MeshSource& whole) {
    const ImportedNode& node = scene.nodes[whole.node];
    const ImportedMesh& mesh = scene.meshes[node.mesh];
    if (!settings.has_16_bit_indices || mesh.corners.size() <= vertices_per_part) return {};
    const size_t count = parts_in_table(settings, whole);
    if (count < 2) return {};

    const Surface surface(mesh, whole, ModelSpace(scene, settings).geometry_to_mesh(node), settings.weld_vertices);
    ImportSettings counted = settings;
    if (!mesh.normals) counted.normals = NormalMode::none;
    Geometry geometry;
    const VertexOrigins origins = add_vertices(surface, whole, counted, {}, geometry);
    if (surface.corners.size() <= vertices_per_part) return {};
    // Where we count too few vertices for that many parts, equal shares leave none of them empty.
    const size_t total = geometry.positions.size();
    const size_t room = total > vertices_per_part * (count - 1) ? vertices_per_part : total / count;

    std::vector<MeshSource> parts;
    std::vector<size_t> part_of_vertex(total, 0);
    size_t used = 0;
    for (const Surface::Polygon& polygon : surface.polygons) {
        const bool starts_face = parts.empty() || parts.back().faces.back() != polygon.face;
        if (parts.empty() || (starts_face && used + polygon.size > room && parts.size() < count)) {
            parts.push_back(
                {part_name(whole, parts.size()), whole.node, {}, {}, whole.is_skinned, whole.has_blend_shapes});
            used = 0;
        }
        if (starts_face) parts.back().faces.push_back(polygon.face);
        for (const uint32_t vertex : std::span(origins.vertex_of_corner).subspan(polygon.first_corner, polygon.size))
            if (vertex != no_index && std::exchange(part_of_vertex[vertex], parts.size()) != parts.size()) ++used;
    }
    for (MeshSource& part : parts) part.material_slots = used_material_slots(mesh, part.faces);
    return parts;
}

} // namespace unprefab
