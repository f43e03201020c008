#include "destinations/godot/resources/meshes.hpp"

#include "base/hash.hpp"
#include "convert/source_asset.hpp"
#include "convert/source_paths.hpp"
#include "destinations/godot/resources/materials.hpp"
#include "destinations/godot/resources/surfaces.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

/// By the source and the suffix of the file's name.
struct MeshFiles : OnceMap<std::pair<ObjectKey, std::string>, ResourcePtr> {};

Properties array_mesh(Project& project, const Mesh& mesh, int second_uv_set, bool holds_materials) {
    const Geometry& geometry = *mesh.geometry;
    std::vector<Variant> surfaces;
    for (const Primitive& primitive : std::span(mesh.primitives).first(std::min(mesh.primitives.size(), most_surfaces)))
        surfaces.push_back(packed_surface(
            geometry,
            {primitive.submesh, primitive.color_sets.empty() ? geometry.colors : *primitive.color_sets.front(),
             second_uv_set, holds_materials ? material_resource(project, primitive.material) : nullptr}));
    Properties properties;
    properties.set("resource_name", Variant::string(mesh.name));
    if (!geometry.morph_targets.empty()) {
        std::string names;
        for (const std::string& name : blend_shape_names(geometry))
            names.append(names.empty() ? "" : ", ").append(in_quotes(name));
        constexpr int whole_shapes = 0;
        properties.set("_blend_shape_names", Variant::literal("PackedStringArray(" + names + ')'))
            .set("blend_shape_mode", whole_shapes);
    }
    properties.set("_surfaces", Variant::array(surfaces));
    return properties;
}

void report_mesh_losses(Report& report, const Mesh& mesh) {
    const Subject subject{mesh.source.path, mesh.name};
    if (mesh.primitives.size() > most_surfaces)
        report.warn(
            Code::limit_exceeded, subject,
            fmt::format("Godot draws only the first {} of its {} submeshes", most_surfaces, mesh.primitives.size()));
    for (const MorphTarget& target : mesh.geometry->morph_targets)
        if (!target.in_betweens.empty())
            report.warn(Code::approximated, subject,
                        fmt::format("the blend shape {} has {} frames; Godot has no in-betweens, so the last is kept",
                                    target.name, target.in_betweens.size() + 1));
}

/// Empty if it draws each submesh once, as nearly all renderers do.
std::string suffix_of_submeshes(const Mesh& mesh) {
    Stamp all;
    Stamp drawn;
    for (uint32_t i = 0; i < mesh.geometry->submeshes.size(); ++i)
        if (!mesh.geometry->submeshes[i].indices.empty()) all.add(i);
    for (const Primitive& primitive : mesh.primitives) drawn.add(primitive.submesh);
    return all.value == drawn.value ? "" : fmt::format(".slots-{:06x}", drawn.value >> 40);
}

} // namespace

ResourcePtr mesh_resource(Project& project, const Mesh& mesh, int second_uv_set) {
    const bool has_own_colors =
        std::ranges::any_of(mesh.primitives, [](const Primitive& primitive) { return !primitive.color_sets.empty(); });
    const auto make = [&] {
        report_mesh_losses(project.context.report, mesh);
        return array_mesh(project, mesh, second_uv_set, false);
    };
    if (!mesh.source.asset || has_own_colors) return embedded_resource("ArrayMesh", make());
    const std::string suffix = suffix_of_submeshes(mesh) + (second_uv_set == 1 ? "" : ".lightmapped");
    return project.context.cache<MeshFiles>().get({key_of(mesh.source), suffix}, [&] {
        const std::string path = path_after_source(project.context, key_of(mesh.source), mesh.name, "meshes");
        return project.save(path + suffix + ".mesh.tres", "ArrayMesh", make());
    });
}

ResourcePtr mesh_with_materials(Project& project, const Mesh& mesh) {
    return embedded_resource("ArrayMesh", array_mesh(project, mesh, 1, true));
}

std::vector<std::string> blend_shape_names(const Geometry& geometry) {
    NamePool pool(path_separators);
    std::vector<std::string> names;
    names.reserve(geometry.morph_targets.size());
    for (const MorphTarget& target : geometry.morph_targets) names.push_back(pool.add(target.name));
    return names;
}

} // namespace unprefab::godot
