#include "assets/model/keyed_animation.hpp"

#include <algorithm>
#include <cmath>

namespace unprefab {
namespace {

using KeyedTrack = KeyedAnimation::Track;
using Interpolation = KeyedTrack::Interpolation;

glm::dquat as_rotation(glm::dvec4 value) {
    return glm::normalize(glm::dquat(value.w, value.x, value.y, value.z));
}

glm::dvec4 value_at(const KeyedTrack& track, double seconds, bool is_rotation = false) {
    const bool is_cubic = track.interpolation == Interpolation::cubic;
    const auto value = [&](size_t key) { return track.values[is_cubic ? 3 * key + 1 : key]; };
    const size_t next = std::ranges::upper_bound(track.times, seconds) - track.times.begin();
    if (next == 0) return value(0);
    const size_t key = next - 1;
    if (next == track.times.size() || track.interpolation == Interpolation::step) return value(key);
    const double gap = track.times[next] - track.times[key];
    const double t = (seconds - track.times[key]) / gap;
    if (is_cubic) {
        const glm::dvec4 slopes = track.values[3 * key + 2] * (1 - t) - track.values[3 * next] * t;
        return glm::mix(value(key), value(next), t * t * (3 - 2 * t)) + slopes * (gap * t * (1 - t));
    }
    if (!is_rotation) return glm::mix(value(key), value(next), t);
    const glm::dquat turn = glm::slerp(as_rotation(value(key)), as_rotation(value(next)), t);
    return {turn.x, turn.y, turn.z, turn.w};
}

/// Returns whether the track has keys.
bool add_keys(const KeyedTrack& track, ImportedKeys& keys) {
    if (track.times.empty()) return false;
    if (std::ranges::count(track.values, track.values.front()) == std::ssize(track.values)) return true;
    const bool is_held = track.interpolation == Interpolation::step;
    keys.has_steps |= is_held;
    std::vector<ImportedKeys::Key>& curve = keys.curves.emplace_back();
    for (const double time : track.times) curve.push_back({time, is_held});
    return true;
}

} // namespace

bool KeyedAnimation::Track::is_sound() const {
    return !times.empty() && values.size() == times.size() * (interpolation == Interpolation::cubic ? 3 : 1) &&
           std::ranges::all_of(times, [](double time) { return std::isfinite(time); }) && std::ranges::is_sorted(times);
}

double KeyedAnimation::Take::end() const {
    double last = 0;
    const auto include = [&](const Track& track) {
        last = std::max(last, track.times.empty() ? 0 : track.times.back());
    };
    for (const auto& [node, tracks] : nodes)
        for (const Track* track : {&tracks.translation, &tracks.rotation, &tracks.scale}) include(*track);
    for (const auto& [id, track] : blend_shapes) include(track);
    return last;
}

KeyedAnimation::KeyedAnimation(std::span<const ImportedNode> nodes, std::vector<Take> takes)
    : takes_(std::move(takes)) {
    for (const ImportedNode& node : nodes) rest_.push_back(node.local);
}

ImportedAnimation::Keys KeyedAnimation::keys(uint32_t take) const {
    Keys keys;
    for (const auto& [node, tracks] : takes_[take].nodes) {
        ImportedKeys& own = keys.nodes[node];
        own.has_translation = add_keys(tracks.translation, own);
        own.has_rotation = add_keys(tracks.rotation, own);
        own.has_scale = add_keys(tracks.scale, own);
    }
    for (const auto& [id, track] : takes_[take].blend_shapes) add_keys(track, keys.blend_shapes[id]);
    return keys;
}

ImportedTransform KeyedAnimation::transform(uint32_t take, uint32_t node, double seconds) const {
    ImportedTransform pose = rest_[node];
    const auto found = takes_[take].nodes.find(node);
    if (found == takes_[take].nodes.end()) return pose;
    const NodeTracks& tracks = found->second;
    if (!tracks.translation.times.empty()) pose.translation = value_at(tracks.translation, seconds);
    if (!tracks.rotation.times.empty()) pose.rotation = as_rotation(value_at(tracks.rotation, seconds, true));
    if (!tracks.scale.times.empty()) pose.scale = value_at(tracks.scale, seconds);
    return pose;
}

double KeyedAnimation::blend_weight(uint32_t take, uint32_t blend_shape_id, double seconds) const {
    const auto found = takes_[take].blend_shapes.find(blend_shape_id);
    return found == takes_[take].blend_shapes.end() ? 0 : value_at(found->second, seconds).x;
}

} // namespace unprefab
