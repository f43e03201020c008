#include "destinations/godot/particles/varying.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

constexpr int sample_steps = 64;

float time_of_step(int step) {
    return static_cast<float>(step) / sample_steps;
}

float real_of(FieldView field, float fallback = 0) {
    constexpr double largest = 1e9;
    return static_cast<float>(std::clamp(field.number(fallback), -largest, largest));
}

/// The keys on both sides of a time, and how far it lies between them.
std::tuple<FieldView, FieldView, float> keys_around(FieldView keys, float time) {
    FieldView before;
    for (const FieldView key : keys) {
        const float end = real_of(key.at(0));
        if (end > time)
            return before ? std::tuple(before, key, (time - real_of(before.at(0))) / (end - real_of(before.at(0))))
                          : std::tuple(key, key, 0.0F);
        before = key;
    }
    return {before, before, 0.0F};
}

/// A slope that is no number holds the value until the next key.
float curve_at(FieldView keys, float time) {
    const auto [a, b, t] = keys_around(keys, time);
    if (a.at(3).kind() != FieldView::Kind::number || b.at(2).kind() != FieldView::Kind::number) return real_of(a.at(1));
    const float span = real_of(b.at(0)) - real_of(a.at(0));
    return glm::mix(real_of(a.at(1)), real_of(b.at(1)), t * t * (3 - 2 * t)) +
           span * t * (1 - t) * ((1 - t) * real_of(a.at(3)) - t * real_of(b.at(2)));
}

Vec4 gradient_at(FieldView gradient, float time) {
    const auto channel = [&](std::string_view list, size_t index) {
        const auto [a, b, t] = keys_around(gradient[list], time);
        return glm::mix(real_of(a.at(index), 1), real_of(b.at(index), 1), gradient["stepped"].number() != 0 ? 1 : t);
    };
    return {channel("colors", 1), channel("colors", 2), channel("colors", 3), channel("alphas", 1)};
}

/// The steps between which straight lines stay within `tolerance` of all samples.
std::vector<int> corners_of(const std::vector<Vec4>& samples, float tolerance) {
    std::vector<int> corners{0};
    for (int end = 2; end <= sample_steps; ++end) {
        const int start = corners.back();
        for (int step = start + 1; step < end && corners.back() == start; ++step)
            if (glm::distance(samples[step],
                              glm::mix(samples[start], samples[end],
                                       static_cast<float>(step - start) / static_cast<float>(end - start))) > tolerance)
                corners.push_back(end - 1);
    }
    corners.push_back(sample_steps);
    return corners;
}

} // namespace

Vec2 VaryingNumber::at(float time) const {
    if (!field_.has_members()) return Vec2(real_of(field_, fallback_));
    if (field_["curve"]) return Vec2(curve_at(field_["curve"], time));
    if (field_["max_curve"]) return {curve_at(field_["min_curve"], time), curve_at(field_["max_curve"], time)};
    // A shape's radius and arc have their number among other settings.
    if (field_["value"]) return Vec2(real_of(field_["value"]));
    return {real_of(field_["min"], fallback_), real_of(field_["max"], fallback_)};
}

Vec2 VaryingNumber::range() const {
    Vec2 range(at(0).x);
    for (int step = 0; step <= (is_curve() ? sample_steps : 0); ++step) {
        const Vec2 ends = at(time_of_step(step));
        range = {std::min({range.x, ends.x, ends.y}), std::max({range.y, ends.x, ends.y})};
    }
    return range;
}

float VaryingNumber::mean() const {
    if (!is_curve()) return middle_at(0);
    float sum = 0;
    for (int step = 0; step <= sample_steps; ++step) sum += middle_at(time_of_step(step));
    return sum / (sample_steps + 1);
}

Vec4 color_at(FieldView field, float time, float share) {
    if (field["gradient"]) return gradient_at(field["gradient"], time);
    if (field["random_from"]) return gradient_at(field["random_from"], share);
    if (field["max_gradient"])
        return glm::mix(gradient_at(field["min_gradient"], time), gradient_at(field["max_gradient"], time), share);
    if (field["max"]) return glm::mix(color_at(field["min"], time), color_at(field["max"], time), share);
    return {real_of(field.at(0), 1), real_of(field.at(1), 1), real_of(field.at(2), 1), real_of(field.at(3), 1)};
}

ResourcePtr curve_of(const std::function<float(float)>& function) {
    constexpr int linear_tangent = 1;
    std::vector<Vec4> samples;
    Vec2 range(0, 1);
    for (int step = 0; step <= sample_steps; ++step) {
        const float value = samples.emplace_back(rounded(function(time_of_step(step))), 0, 0, 0).x;
        range = {std::min(range.x, value), std::max(range.y, value)};
    }
    const std::vector<int> corners = corners_of(samples, 0.01F * (range.y - range.x));
    const auto slope = [&](size_t from, size_t to) {
        return from == to ? 0
                          : rounded((samples[corners[to]].x - samples[corners[from]].x) /
                                    time_of_step(corners[to] - corners[from]));
    };
    std::vector<Variant> points;
    for (size_t i = 0; i < corners.size(); ++i)
        points.insert(points.end(),
                      {Vec2(time_of_step(corners[i]), samples[corners[i]].x), slope(i == 0 ? 0 : i - 1, i),
                       slope(i, std::min(i + 1, corners.size() - 1)), linear_tangent, linear_tangent});
    return embedded_resource("Curve", Properties()
                                          .set("_limits", Variant::array({range.x, range.y, 0.0F, 1.0F}))
                                          .set("_data", Variant::array(points))
                                          .set("point_count", corners.size()));
}

ResourcePtr gradient_of(const std::function<Vec4(float)>& function) {
    std::vector<Vec4> samples;
    for (int step = 0; step <= sample_steps; ++step) samples.push_back(function(time_of_step(step)));
    if (std::ranges::count(samples, Vec4(1)) == std::ssize(samples)) return nullptr;
    std::vector<float> offsets;
    std::vector<float> colors;
    for (const int step : corners_of(samples, 0.01F)) {
        offsets.push_back(time_of_step(step));
        for (int channel = 0; channel < 4; ++channel) colors.push_back(rounded(samples[step][channel]));
    }
    return embedded_resource("Gradient", Properties()
                                             .set("offsets", Variant::numbers("PackedFloat32Array", offsets))
                                             .set("colors", Variant::numbers("PackedColorArray", colors)));
}

ResourcePtr gradient_texture(const std::function<Vec4(float)>& function) {
    const ResourcePtr gradient = gradient_of(function);
    return gradient
               ? embedded_resource("GradientTexture1D", Properties().set("gradient", gradient).set("use_hdr", true))
               : nullptr;
}

} // namespace unprefab::godot
