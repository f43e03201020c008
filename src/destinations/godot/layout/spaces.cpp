#include "destinations/godot/layout/spaces.hpp"

#include "scene/by_node.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

/// Unity saves a canvas inside another as one in the world, but a real one of those is scaled down to metres.
bool is_only_ui(const Scene& scene) {
    const UiElement& top = scene.ui_elements.front();
    const ByNode elements(scene.ui_elements);
    const auto is_solid = [&](const Node& node) {
        const UiElement* element = elements.first(node.parent);
        return node.mesh && !(element && element->image && element->image->object == node.object);
    };
    return top.node == 0 && scene.nodes.front().local.scale.x > 0.1F && scene.colliders.empty() &&
           std::ranges::none_of(scene.nodes, is_solid) &&
           std::ranges::all_of(scene.texts, [](const Text& text) { return text.size >= 1; });
}

} // namespace

Space space_of(std::string_view type) {
    if (type.ends_with("3D") || type == "ReflectionProbe" || type == "LightmapGI") return Space::spatial;
    return type.ends_with("2D") || type == "TileMapLayer" ? Space::flat : Space::other;
}

FlatTransform FlatTransform::of(const Mat4& matrix, const Mirror& mirror) {
    const Mat4 unity = mirror(matrix);
    const Vec2 x(unity[0].x, -unity[0].y);
    const Vec2 y(-unity[1].x, unity[1].y);
    Vec2 scale(glm::length(x), glm::length(y));
    if (x.x * y.y < x.y * y.x) scale[x.x < 0 ? 0 : 1] *= -1;
    const float turn = scale.x < 0 ? std::atan2(-x.y, -x.x) : std::atan2(x.y, x.x);
    return {in_pixels(unity[3]), std::abs(turn) < 1e-6F ? 0 : turn, scale};
}

void FlatTransform::set(Properties& properties) const {
    constexpr float steps_per_pixel = 1000;
    properties.set("position", glm::round(position * steps_per_pixel) / steps_per_pixel, Vec2(0))
        .set("rotation", rounded(rotation), 0.0F)
        .set("scale", Vec2(rounded(Vec3(scale, 0))), Vec2(1));
}

void choose_controls(Scene& scene, bool is_prefab) {
    if (scene.ui_elements.empty() || !(scene.is_flat || (is_prefab && is_only_ui(scene)))) return;
    for (UiElement& element : scene.ui_elements) element.is_on_screen = true;
    const ByNode elements(scene.ui_elements);
    for (Node& node : scene.nodes)
        if (const UiElement* element = elements.first(node.parent);
            node.is_helper && element && element->image && element->image->object == node.object)
            node.is_written = false;
}

} // namespace unprefab::godot
