#include "convert/drawings/lines.hpp"

#include "assets/animation/curve.hpp"
#include "convert/drawings/drawing.hpp"
#include "convert/mesh/draw.hpp"
#include "convert/safe_numbers.hpp"
#include "formats/value_math.hpp"

#include <algorithm>

namespace unprefab {
namespace {

constexpr int line_samples = 17;
constexpr float widest_line = 1e6F;

Curve curve_of_keys(Value keys) {
    Curve curve;
    for (const Value key : keys) {
        curve.times.push_back(key["time"].real());
        curve.values.push_back(key["value"].real());
        curve.tangents.push_back({key["inSlope"].real(), key["outSlope"].real()});
    }
    curve.repair();
    return curve;
}

/// One channel of a Gradient.
Curve gradient_channel(Value gradient, int channel) {
    constexpr int64_t most_keys = 8;
    Curve curve;
    for (int64_t i = 0; i < std::min(gradient[channel == 3 ? "m_NumAlphaKeys" : "m_NumColorKeys"].integer(), most_keys);
         ++i) {
        curve.times.push_back(gradient[fmt::format("{}time{}", channel == 3 ? 'a' : 'c', i)].real() / UINT16_MAX);
        curve.values.push_back(linear_tint(gradient[fmt::format("key{}", i)])[channel]);
    }
    curve.repair();
    return curve;
}

/// Before Unity 5.5 a line had only a start and an end of each.
void read_widths_and_colors(Value fields, Line& line) {
    const Value parameters = fields["m_Parameters"];
    const Curve width = curve_of_keys(parameters["widthCurve"]["m_Curve"]);
    const Value gradient = parameters["colorGradient"];
    const std::array channels{gradient_channel(gradient, 0), gradient_channel(gradient, 1),
                              gradient_channel(gradient, 2), gradient_channel(gradient, 3)};
    for (int i = 0; i < line_samples; ++i) {
        const float along = static_cast<float>(i) / (line_samples - 1);
        const float old_width = glm::mix(parameters["startWidth"].or_else(fields["m_StartWidth"]).real(1),
                                         parameters["endWidth"].or_else(fields["m_EndWidth"]).real(1), along);
        line.widths.push_back(
            std::clamp(finite_or_zero(parameters["widthMultiplier"].real(1) * width.evaluate(along, old_width)), 0.0F,
                       widest_line));
        Vec4& color = line.colors.emplace_back(
            glm::mix(linear_tint(parameters["m_StartColor"]), linear_tint(parameters["m_EndColor"]), along));
        for (int channel = 0; channel < 4; ++channel)
            color[channel] = channels[channel].evaluate(along, color[channel]);
    }
}

template <class Sample>
Sample sample_at(const std::vector<Sample>& samples, float along) {
    const float place = std::clamp(along, 0.0F, 1.0F) * (line_samples - 1);
    const auto before = std::min(static_cast<size_t>(place), samples.size() - 2);
    return glm::mix(samples[before], samples[before + 1], place - static_cast<float>(before));
}

/// A ribbon that is seen from the front, or from above if the line runs more in depth. `to_node` leads from the world.
Geometry ribbon_of(const Line& line, std::vector<Vec3> points, const Mat4& to_node, bool is_flat) {
    if (line.loops) points.push_back(points.front());
    std::vector<float> distances{0};
    Vec3 travel(0);
    for (size_t i = 1; i < points.size(); ++i) {
        distances.push_back(distances.back() + glm::distance(points[i - 1], points[i]));
        travel += glm::abs(points[i] - points[i - 1]);
    }
    const Vec3 facing = !line.faces_camera                ? -glm::normalize(glm::transpose(Mat3(to_node))[2])
                        : is_flat || travel.z <= travel.y ? Vec3(0, 0, -1)
                                                          : Vec3(0, 1, 0);
    Geometry ribbon{.submeshes = {{}}};
    for (uint32_t i = 0; i < points.size() && distances.back() > 0; ++i) {
        const float along = distances[i] / distances.back();
        const Vec3 side =
            glm::cross(points[std::min<size_t>(i + 1, points.size() - 1)] - points[i == 0 ? 0 : i - 1], facing);
        const Vec3 half = finite_or_zero(glm::normalize(side)) * sample_at(line.widths, along) / 2.0F;
        for (const float sign : {-1.0F, 1.0F}) {
            ribbon.positions.emplace_back(to_node * Vec4(points[i] + sign * half, 1));
            ribbon.uvs[0].emplace_back(along, (sign + 1) / 2);
            ribbon.colors.push_back(sample_at(line.colors, along));
        }
        if (i == 0) continue;
        for (const uint32_t corner : {0, 1, 2, 2, 1, 3}) ribbon.submeshes[0].indices.push_back(2 * (i - 1) + corner);
    }
    return ribbon;
}

} // namespace

void convert_line(SceneBuilder& builder, const Component& component) {
    const bool is_wanted = builder.is_wanted(component);
    builder.context.report.count("renderers", is_wanted);
    if (!is_wanted) return;
    const Value fields = component.fields;
    Line line{.node = builder.add_helper(component, "line"),
              .loops = fields["m_Loop"].flag(),
              .faces_camera = !fields["m_Parameters"]["alignment"].flag(),
              .is_in_world_space = fields["m_UseWorldSpace"].flag(),
              .material = slot_material(builder, component, fields["m_Materials"].at(0))};
    builder.scene.nodes[line.node].is_hidden = !component.is_enabled();
    if (component.class_id == ClassId::trail_renderer)
        line.trail_seconds = bounded(fields["m_Time"], 5, 0, widest_line);
    read_widths_and_colors(fields, line);

    const Mat4& world = builder.world(component.owner);
    const Mat4 to_node = std::isnormal(glm::determinant(world)) ? glm::inverse(world) : Mat4(1);
    std::vector<Vec3> in_world;
    for (const Value position : fields["m_Positions"]) {
        const Vec3 point = finite_or_zero(vec3_of(position));
        in_world.push_back(line.is_in_world_space ? point : Vec3(world * Vec4(point, 1)));
        line.points.push_back(
            builder.mirror(line.is_in_world_space ? finite_or_zero(Vec3(to_node * Vec4(point, 1))) : point));
    }
    if (in_world.size() > 1 && !builder.context.settings.native_drawings)
        hang_drawing(builder, line.node, ribbon_of(line, in_world, to_node, builder.scene.is_flat), line.material);
    builder.scene.lines.push_back(std::move(line));
}

} // namespace unprefab
