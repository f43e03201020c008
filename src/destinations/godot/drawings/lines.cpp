#include "destinations/godot/drawings/lines.hpp"

#include "destinations/godot/particles/varying.hpp"
#include "destinations/godot/resources/helpers.hpp"
#include "destinations/godot/resources/imports.hpp"
#include "destinations/godot/resources/materials.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

template <class Sample>
Sample sample_along(const std::vector<Sample>& samples, float along) {
    const float place = along * static_cast<float>(samples.size() - 1);
    const auto before = std::min(static_cast<size_t>(place), samples.size() - 2);
    return glm::mix(samples[before], samples[before + 1], place - static_cast<float>(before));
}

} // namespace

void set_line(Builder& builder, NodeIndex, const Part& part) {
    const Line& line = builder.scene.lines[part.index];
    const bool is_flat = builder.scene.is_flat;
    Properties& properties = builder.properties(part.tree_node);
    std::vector<float> numbers;
    for (const Vec3& point : line.points) {
        const Vec2 flat = in_pixels(builder.context.settings.mirror(point));
        if (is_flat)
            numbers.insert(numbers.end(), {flat.x, flat.y});
        else
            numbers.insert(numbers.end(), {point.x, point.y, point.z});
    }
    const ResourcePtr colors = gradient_of([&](float along) {
        const Vec4 color = sample_along(line.colors, along);
        return Vec4(linear_to_srgb(color.r), linear_to_srgb(color.g), linear_to_srgb(color.b), color.a);
    });
    if (is_flat) {
        constexpr int stretched = 2;
        const ResourcePtr texture = imported_image(builder.project, line.material->base_color_map);
        properties
            .set("self_modulate", Variant::color(line.material->base_color, line.material->base_color.a),
                 Variant::color(Vec3(1)))
            .set("texture", texture)
            .set("texture_mode", texture ? stretched : 0, 0);
    } else {
        Properties material = standard_material(builder.project, *line.material);
        properties.set("cast_shadow", 0)
            .set("material_override",
                 embedded_resource("StandardMaterial3D",
                                   material.replace("cull_mode", 2).replace("vertex_color_is_srgb", true)));
    }
    if (!is_flat || line.trail_seconds)
        properties.set("script", helper_file(builder.project, is_flat ? Helper::trail_2d : Helper::ribbon));
    const float widest = std::max(std::ranges::max(line.widths), 1e-6F);
    properties.set("points", Variant::numbers(is_flat ? "PackedVector2Array" : "PackedVector3Array", numbers))
        .set("closed", line.loops, false)
        .set("width", rounded(widest * (is_flat ? pixels_per_metre : 1)))
        .set("width_curve", curve_of([&](float along) { return sample_along(line.widths, along) / widest; }))
        .set("gradient", colors)
        .set("trail_seconds", line.trail_seconds.value_or(0), 0.0F);
    if (!is_flat) properties.set("faces_camera", line.faces_camera, true);
    if (line.is_in_world_space && !line.trail_seconds)
        builder.inform(Code::approximated, part.node, "a line in world space moves with its node");
}

} // namespace unprefab::godot
