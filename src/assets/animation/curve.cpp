#include "assets/animation/curve.hpp"

#include <algorithm>
#include <cmath>

namespace unprefab {
namespace {

double bezier(double a, double b, double c, double d, double t) {
    const double s = 1 - t;
    return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

/// Where a segment with these weights has covered `share` of its time. With weights up to 1, time never runs back.
double parameter_at(double share, double out_weight, double in_weight) {
    constexpr int halvings = 30;
    double low = 0;
    double high = 1;
    for (int step = 0; step < halvings; ++step) {
        const double middle = (low + high) / 2;
        (bezier(0, out_weight, 1 - in_weight, 1, middle) > share ? high : low) = middle;
    }
    return low;
}

bool repair_tangents(Curve::Tangents& tangents) {
    bool was_wrong = false;
    for (float* slope : {&tangents.in_slope, &tangents.out_slope})
        if (std::isnan(*slope)) {
            *slope = 0;
            was_wrong = true;
        }
    for (float* weight : {&tangents.in_weight, &tangents.out_weight})
        *weight = std::isnan(*weight) ? Curve::plain_weight : std::clamp(*weight, 0.0F, 1.0F);
    return was_wrong;
}

template <class T>
void pick(std::vector<T>& items, const std::vector<size_t>& order) {
    if (items.empty()) return;
    std::vector<T> picked;
    picked.reserve(order.size());
    for (const size_t index : order) picked.push_back(items[index]);
    items = std::move(picked);
}

} // namespace

bool Curve::steps_after(size_t key) const {
    return key + 1 < tangents.size() && (std::isinf(tangents[key].out_slope) || std::isinf(tangents[key + 1].in_slope));
}

float Curve::evaluate(float time, float fallback) const {
    if (empty()) return fallback;
    const auto next = static_cast<size_t>(std::ranges::upper_bound(times, time) - times.begin());
    if (next == 0) return values.front();
    const size_t key = next - 1;
    if (next == times.size() || steps_after(key)) return values[key];

    const double length = double{times[next]} - times[key];
    const double share = (double{time} - times[key]) / length;
    const double from = values[key];
    const double to = values[next];
    if (tangents.empty()) return static_cast<float>(from + (to - from) * share);
    const double out_weight = tangents[key].out_weight;
    const double in_weight = tangents[next].in_weight;
    const bool is_weighted = out_weight != plain_weight || in_weight != plain_weight;
    return static_cast<float>(bezier(from, from + tangents[key].out_slope * length * out_weight,
                                     to - tangents[next].in_slope * length * in_weight, to,
                                     is_weighted ? parameter_at(share, out_weight, in_weight) : share));
}

bool Curve::repair() {
    // A year: no clip is longer, and sums of times stay finite.
    constexpr float latest_time = 3.2e7F;
    bool was_wrong = false;
    for (Tangents& key : tangents) was_wrong |= repair_tangents(key);
    std::vector<size_t> order;
    order.reserve(times.size());
    for (size_t key = 0; key < times.size(); ++key)
        if (std::abs(times[key]) <= latest_time && std::isfinite(values[key])) order.push_back(key);
    const auto time_of = [&](size_t key) { return times[key]; };
    if (order.size() != times.size() || !std::ranges::is_sorted(order, {}, time_of)) {
        was_wrong = true;
        std::ranges::stable_sort(order, {}, time_of);
        pick(times, order);
        pick(values, order);
        pick(tangents, order);
    }
    for (size_t key = times.size(); key-- > 1;)
        if (times[key - 1] >= times[key]) times[key - 1] = std::nextafter(times[key], -INFINITY);
    return was_wrong;
}

} // namespace unprefab
