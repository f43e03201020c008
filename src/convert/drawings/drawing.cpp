#include "convert/drawings/drawing.hpp"

#include "convert/mesh/mesh.hpp"
#include "formats/value_math.hpp"

namespace unprefab {

Vec4 linear_tint(Value color) {
    const Vec4 saved = color_of(color);
    const Vec4 tint = is_finite(saved) ? glm::clamp(saved, 0.0F, 1.0F) : Vec4(1);
    return {srgb_to_linear(Vec3(tint)), tint.a};
}

void hang_drawing(SceneBuilder& builder, NodeIndex node, Geometry geometry, std::shared_ptr<const Material> material) {
    if (geometry.submeshes.front().indices.empty()) return;
    Scene& scene = builder.scene;
    const std::string name = scene.nodes[node].name;
    const ConvertedMesh mesh = convert_mesh(builder.context, {.geometry = std::move(geometry)},
                                            {builder.root.source, name}, builder.context.report);
    scene.nodes[node].mesh = scene.meshes.size();
    scene.meshes.push_back({name, geometry_of(mesh), {{0, std::move(material)}}});
}

void hang_drawing(SceneBuilder& builder, NodeIndex node, Geometry geometry, Material material) {
    hang_drawing(builder, node, std::move(geometry), std::make_shared<const Material>(std::move(material)));
}

} // namespace unprefab
