#include "destinations/godot/resources/shapes.hpp"

#include "convert/source_asset.hpp"
#include "convert/source_paths.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace unprefab::godot {
namespace {

struct ShapeFiles : OnceMap<std::pair<ObjectKey, std::string_view>, ResourcePtr> {};

Variant vector_array(std::span<const Vec3> points) {
    return Variant::numbers("PackedVector3Array",
                            std::span(reinterpret_cast<const float*>(points.data()), 3 * points.size()));
}

/// Unity's hull has at most 255 faces. These are the outermost points in as many directions.
std::vector<Vec3> hull_points(std::vector<Vec3> points) {
    constexpr size_t most = 255;
    const auto keep_different = [](std::vector<Vec3>& some) {
        std::ranges::sort(some, {}, [](const Vec3& point) { return std::tie(point.x, point.y, point.z); });
        some.erase(std::ranges::unique(some).begin(), some.end());
    };
    keep_different(points);
    if (points.size() <= most) return points;
    std::vector<Vec3> outermost;
    for (size_t i = 0; i < most; ++i) {
        const float height = 1 - 2 * static_cast<float>(i) / (most - 1);
        const float turn = static_cast<float>(i) * 2 * std::numbers::pi_v<float> / std::numbers::phi_v<float>;
        const float radius = std::sqrt(std::max(1 - height * height, 0.0F));
        const Vec3 direction(radius * std::cos(turn), height, radius * std::sin(turn));
        outermost.push_back(std::ranges::max(points, {}, [&](Vec3 point) { return glm::dot(point, direction); }));
    }
    keep_different(outermost);
    return outermost;
}

/// Clockwise, as Godot's fronts are.
std::vector<Vec3> triangle_corners(const Mesh& mesh) {
    std::vector<Vec3> corners;
    for (const Primitive& primitive : mesh.primitives) {
        const std::vector<uint32_t>& indices = mesh.geometry->submeshes[primitive.submesh].indices;
        for (size_t i = 0; i + 2 < indices.size(); i += 3)
            for (const size_t corner : {i, i + 2, i + 1}) corners.push_back(mesh.geometry->positions[indices[corner]]);
    }
    return corners;
}

ResourcePtr shared_shape(Project& project, const Mesh& mesh, std::string_view suffix, const char* type,
                         const std::function<Properties()>& make) {
    if (!mesh.source.asset) return embedded_resource(type, make());
    const ObjectKey key = key_of(mesh.source);
    return project.context.cache<ShapeFiles>().get({key, suffix}, [&] {
        // The mesh is named after its collider, and the file must be the same for all.
        std::string name = "Shape";
        if (key.asset->built_in == BuiltIn::no) {
            const ObjectFile& file = project.context.library.objects(*key.asset);
            if (const std::optional<size_t> index = file.find(key.id)) name = file.name(*index);
        }
        return project.save(path_after_source(project.context, key, name, "shapes").append(suffix), type, make());
    });
}

} // namespace

ResourcePtr primitive_shape(const Collider& collider, Vec3 scale) {
    Properties properties;
    if (collider.shape == Collider::Shape::box)
        return embedded_resource("BoxShape3D", properties.set("size", rounded(collider.size * scale)));
    properties.set("radius", rounded(collider.radius * scale.x));
    if (collider.shape == Collider::Shape::sphere) return embedded_resource("SphereShape3D", properties);
    return embedded_resource("CapsuleShape3D", properties.set("height", rounded(collider.height * scale.x)));
}

ResourcePtr mesh_shape(Project& project, const Mesh& mesh, bool is_convex) {
    if (is_convex)
        return shared_shape(project, mesh, ".convex.tres", "ConvexPolygonShape3D", [&] {
            return Properties().set("points", vector_array(hull_points(mesh.geometry->positions)));
        });
    // A mirrored instance turns the faces inside out, so both sides collide.
    return shared_shape(project, mesh, ".shape.tres", "ConcavePolygonShape3D", [&] {
        return Properties().set("data", vector_array(triangle_corners(mesh))).set("backface_collision", true);
    });
}

HeightMapShape height_map_shape(Project& project, const Heights& heights, const Mesh& mesh) {
    // The same scale along all axes is all that Godot promises to handle.
    const float cell = glm::length(heights.column_step);
    const ResourcePtr shape = shared_shape(project, mesh, ".heights.tres", "HeightMapShape3D", [&] {
        std::vector<float> samples;
        samples.reserve(heights.samples.size());
        for (const uint16_t sample : heights.samples)
            samples.push_back(std::round(1000 * static_cast<float>(sample) * heights.height_step / cell) / 1000);
        return Properties()
            .set("map_width", heights.side)
            .set("map_depth", heights.side)
            .set("map_data", Variant::numbers("PackedFloat32Array", samples));
    });
    const Vec3 middle =
        heights.origin + (heights.column_step + heights.row_step) * (static_cast<float>(heights.side - 1) / 2);
    return {shape, Mat4(Vec4(heights.column_step, 0), Vec4(0, cell, 0, 0), Vec4(heights.row_step, 0), Vec4(middle, 1))};
}

} // namespace unprefab::godot
