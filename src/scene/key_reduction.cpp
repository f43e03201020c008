#include "scene/key_reduction.hpp"

#include "base/error.hpp"

#include <glm/ext/quaternion_double.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace unprefab {
namespace {

using Property = Track::Property;

constexpr size_t quaternion_size = 4;
/// Well short of the half turn at which the way round is no longer clear.
constexpr double widest_turn = 2;

void align_rotations(std::vector<float>& values) {
    glm::dvec4 previous(0);
    for (size_t at = 0; at < values.size(); at += quaternion_size) {
        glm::dvec4 rotation(values[at], values[at + 1], values[at + 2], values[at + 3]);
        rotation = glm::length(rotation) > 0 ? glm::normalize(rotation) : glm::dvec4(0, 0, 0, 1);
        previous = glm::dot(rotation, previous) < 0 ? -rotation : rotation;
        for (int i = 0; i < 4; ++i) values[at + i] = static_cast<float>(previous[i]);
    }
}

/// Chooses keys in one pass. From the last key kept, each key passed narrows the slopes that a line may have, and the
/// line ends before the first key that it cannot reach. Rotations are measured as turns from the last key kept, in
/// which spherical interpolation is a straight line.
class Reducer {
public:
    Reducer(const Keys& keys, Property property, float tolerance)
        : keys_(keys), width_(keys.values.size() / keys.times.size()), is_rotation_(property == Property::rotation),
          offset_(is_rotation_ ? 3 : width_),
          margin_(is_rotation_ || property == Property::position ? tolerance / std::numbers::sqrt3 : tolerance) {}

    bool is_constant() {
        for (size_t key = 1; key < keys_.times.size(); ++key)
            if (differ(0, key)) return false;
        return true;
    }

    std::vector<size_t> changes() {
        std::vector<size_t> kept{0};
        for (size_t key = 1; key < keys_.times.size(); ++key)
            if (key + 1 == keys_.times.size() || differ(kept.back(), key)) kept.push_back(key);
        return kept;
    }

    std::vector<size_t> corners() {
        std::vector<size_t> kept{0};
        while (kept.back() + 1 < keys_.times.size()) kept.push_back(end_of_line(kept.back()));
        return kept;
    }

private:
    glm::dquat rotation(size_t key) const {
        const float* value = &keys_.values[key * quaternion_size];
        return {value[3], value[0], value[1], value[2]};
    }

    /// Fills offset_. False for a turn that is too wide for one line.
    bool measure(size_t from, size_t to) {
        if (!is_rotation_) {
            for (size_t i = 0; i < width_; ++i)
                offset_[i] = double{keys_.values[to * width_ + i]} - keys_.values[from * width_ + i];
            return true;
        }
        const glm::dquat turn = glm::conjugate(rotation(from)) * rotation(to);
        const glm::dvec3 axis(turn.x, turn.y, turn.z);
        const double sine = glm::length(axis);
        const double angle = 2 * std::atan2(sine, turn.w);
        for (int i = 0; i < 3; ++i) offset_[i] = sine > 0 ? axis[i] / sine * angle : 0;
        return angle < widest_turn;
    }

    bool differ(size_t from, size_t to) {
        return !measure(from, to) || std::ranges::any_of(offset_, [&](double by) { return std::abs(by) > margin_; });
    }

    size_t end_of_line(size_t from) {
        slopes_.assign(offset_.size(), {-INFINITY, INFINITY});
        for (size_t key = from + 1; key < keys_.times.size(); ++key) {
            if (!measure(from, key)) return std::max(key - 1, from + 1);
            const double elapsed = double{keys_.times[key]} - keys_.times[from];
            for (size_t i = 0; i < offset_.size(); ++i) {
                auto& [least, most] = slopes_[i];
                const double slope = offset_[i] / elapsed;
                if (slope < least || slope > most) return key - 1;
                least = std::max(least, slope - margin_ / elapsed);
                most = std::min(most, slope + margin_ / elapsed);
            }
        }
        return keys_.times.size() - 1;
    }

    const Keys& keys_;
    size_t width_;
    bool is_rotation_;
    std::vector<double> offset_;
    double margin_;
    std::vector<std::pair<double, double>> slopes_;
};

class BendSampler {
public:
    BendSampler(const Evaluate& evaluate, Property property, float tolerance)
        : evaluate_(evaluate), is_rotation_(property == Property::rotation), tolerance_(tolerance) {}

    Keys sample(std::span<const float> times) && {
        for (const float time : times) reach(time, values_at(time, 0), 0);
        return std::move(keys_);
    }

private:
    static constexpr size_t most_halvings = 2;
    static constexpr float shortest_gap = 1.F / 75;

    std::span<const float> values_at(float time, size_t halvings) {
        ends_[halvings].clear();
        evaluate_(time, ends_[halvings]);
        return ends_[halvings];
    }

    void reach(float time, std::span<const float> values, size_t halvings) {
        if (halvings < most_halvings && !keys_.times.empty() && time - keys_.times.back() > shortest_gap) {
            const float halfway = (keys_.times.back() + time) / 2;
            const std::span<const float> middle = values_at(halfway, halvings + 1);
            if (halfway > keys_.times.back() && halfway < time &&
                straying(std::span(keys_.values).last(values.size()), middle, values) > tolerance_) {
                reach(halfway, middle, halvings + 1);
                reach(time, values, halvings + 1);
                return;
            }
        }
        keys_.times.push_back(time);
        keys_.values.insert(keys_.values.end(), values.begin(), values.end());
    }

    float straying(std::span<const float> from, std::span<const float> middle, std::span<const float> to) const {
        if (is_rotation_) {
            const Vec4 actual(middle[0], middle[1], middle[2], middle[3]);
            const auto beside = [&](std::span<const float> end) {
                const Vec4 rotation(end[0], end[1], end[2], end[3]);
                return glm::dot(rotation, actual) < 0 ? -rotation : rotation;
            };
            return 2 * glm::distance(glm::normalize(beside(from) + beside(to)), actual);
        }
        float most = 0;
        for (size_t i = 0; i < middle.size(); ++i) most = std::max(most, std::abs(((from[i] + to[i]) / 2) - middle[i]));
        return most;
    }

    const Evaluate& evaluate_;
    bool is_rotation_;
    float tolerance_;
    Keys keys_;
    /// The values at the end of a gap, by how often that was halved.
    std::array<std::vector<float>, most_halvings + 1> ends_;
};

/// How far a reduced track may lie from its samples: a distance for a position, an angle in radians for a rotation,
/// and else a difference in any one number.
float tolerance_of(Property property, float scale) {
    constexpr float metres = 1e-4F;
    constexpr float radians = 0.02F * std::numbers::pi_v<float> / 180;
    constexpr float of_scale = 1e-4F;
    constexpr float of_others = 1e-3F;
    if (property == Property::position) return std::isnormal(scale) ? metres / std::abs(scale) : metres;
    if (property == Property::rotation) return radians;
    return property == Property::scale ? of_scale : of_others;
}

} // namespace

Keys sample_bends(std::span<const float> times, const Evaluate& evaluate, Property property, float scale) {
    constexpr float looser = 10;
    return BendSampler(evaluate, property, looser * tolerance_of(property, scale)).sample(times);
}

Keys reduce_keys(Keys dense, Property property, float scale) {
    if (!std::ranges::all_of(dense.values, [](float value) { return std::isfinite(value); }))
        fail(Code::damaged, "a curve reaches values that are not finite numbers");
    if (property == Property::rotation) align_rotations(dense.values);
    Reducer reducer(dense, property, tolerance_of(property, scale));
    const bool is_constant = reducer.is_constant();
    const bool steps = is_constant || dense.interpolation == Keys::Interpolation::step;

    Keys reduced{steps ? Keys::Interpolation::step : Keys::Interpolation::linear};
    const size_t width = dense.values.size() / dense.times.size();
    for (const size_t key : steps ? reducer.changes() : reducer.corners()) {
        reduced.times.push_back(dense.times[key]);
        const std::span values = std::span(dense.values).subspan(is_constant ? 0 : key * width, width);
        reduced.values.insert(reduced.values.end(), values.begin(), values.end());
    }
    return reduced;
}

} // namespace unprefab
