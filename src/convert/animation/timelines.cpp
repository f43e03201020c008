#include "convert/animation/timelines.hpp"

#include "base/unique_names.hpp"
#include "convert/animation/timeline_reader.hpp"
#include "convert/side_files.hpp"
#include "convert/source_asset.hpp"
#include "scene/renumbering.hpp"

#include <algorithm>

namespace unprefab {
namespace {

using Stretch = Timeline::Stretch;

/// A cut takes this long, in seconds.
constexpr double cut_seconds = 1e-3;
constexpr size_t most_spliced_keys = 1'000'000;

void append_key(Keys& keys, double time, std::span<const float> value) {
    if (!keys.times.empty() && static_cast<float>(time) <= keys.times.back()) return;
    if (keys.times.size() == most_spliced_keys)
        fail(Code::limit_exceeded, "a track of a timeline has more than {} keys", most_spliced_keys);
    keys.times.push_back(static_cast<float>(time));
    keys.values.insert(keys.values.end(), value.begin(), value.end());
}

std::vector<float> value_at(const Keys& keys, double time) {
    const size_t width = keys.values.size() / keys.times.size();
    const auto after =
        static_cast<size_t>(std::ranges::upper_bound(keys.times, static_cast<float>(time)) - keys.times.begin());
    const size_t before = after == 0 ? 0 : after - 1;
    std::vector<float> value(&keys.values[before * width], &keys.values[before * width] + width);
    if (after == 0 || after == keys.times.size() || keys.interpolation == Keys::Interpolation::step) return value;
    const auto share = static_cast<float>((time - keys.times[before]) / (keys.times[after] - keys.times[before]));
    for (size_t i = 0; i < width; ++i) value[i] = glm::mix(value[i], keys.values[after * width + i], share);
    return value;
}

class Splicer {
public:
    Splicer(SceneBuilder& builder, const Timeline& timeline) : builder_(builder), timeline_(timeline) {}

    Animation splice() {
        Animation whole{.loops = timeline_.loops,
                        .node = timeline_.director,
                        .clip_name = timeline_.name,
                        .source = source_asset(timeline_.key),
                        .plays_at_start = timeline_.plays_at_start};
        for (const Timeline::Lane& lane : timeline_.lanes)
            for (const Stretch& stretch : lane.stretches)
                whole.duration = std::max(whole.duration, static_cast<float>(stretch.start + stretch.duration));
        for (const Timeline::Lane& lane : timeline_.lanes) {
            if (lane.kind == Timeline::Lane::Kind::animation) add_clips(lane);
            if (lane.kind == Timeline::Lane::Kind::activation) add_activation(lane, whole.duration);
            for (const Stretch& stretch : lane.stretches)
                if (lane.kind == Timeline::Lane::Kind::audio)
                    builder_.attempt(timeline_.director, [&] {
                        whole.sounds.push_back({attach_sound(builder_.context, stretch.clip),
                                                static_cast<float>(stretch.start), static_cast<float>(stretch.offset),
                                                static_cast<float>(stretch.duration)});
                    });
        }
        for (Spliced& spliced : tracks_) {
            spliced.track.keys = std::make_shared<const Keys>(std::move(spliced.keys));
            whole.tracks.push_back(spliced.track);
        }
        return whole;
    }

private:
    struct Spliced {
        Track track;
        Keys keys{Keys::Interpolation::step};
        const Timeline::Lane* lane = nullptr;
    };

    /// A later lane overrides an earlier one.
    Keys& keys_for(const Track& track, const Timeline::Lane& lane) {
        const auto [entry, is_new] =
            indices_.try_emplace({track.node, track.property, track.material.get(), track.parameter}, tracks_.size());
        if (is_new) tracks_.emplace_back();
        Spliced& spliced = tracks_[entry->second];
        if (spliced.lane != &lane) spliced = {.track = track, .lane = &lane};
        return spliced.keys;
    }

    void add_activation(const Timeline::Lane& lane, float duration) {
        if (!builder_.scene.nodes[lane.object].is_written) return;
        std::map<double, float> changes{{0, 0}};
        for (const Stretch& stretch : lane.stretches) {
            changes[stretch.start] = 1;
            changes[stretch.start + stretch.duration] =
                stretch.start + stretch.duration < duration - cut_seconds ? 0 : 1;
        }
        Keys& keys = keys_for({lane.object, Track::Property::visibility}, lane);
        for (const auto& [time, is_active] : changes) append_key(keys, time, {&is_active, 1});
    }

    void add_clips(const Timeline::Lane& lane) {
        for (const Stretch& stretch : lane.stretches) {
            const auto clip = std::ranges::find_if(builder_.scene.animations, [&](const Animation& animation) {
                return animation.node == lane.object && key_of(animation.source) == stretch.clip;
            });
            if (clip == builder_.scene.animations.end()) continue;
            const double next = &stretch == &lane.stretches.back() ? INFINITY : (&stretch + 1)->start - cut_seconds;
            for (const Track& track : clip->tracks)
                add_stretch(track, *clip, stretch, std::min(stretch.start + stretch.duration, next), lane);
        }
    }

    void add_stretch(const Track& track, const Animation& clip, const Stretch& stretch, double end,
                     const Timeline::Lane& lane) {
        Keys& keys = keys_for(track, lane);
        if (track.keys->interpolation == Keys::Interpolation::linear) keys.interpolation = Keys::Interpolation::linear;
        const Transform origin = track.node == lane.object ? builder_.mirror(stretch.origin) : Transform();
        const auto add = [&](double time, double in_clip) {
            std::vector<float> value = value_at(*track.keys, in_clip);
            if (track.property == Track::Property::position) {
                const Vec3 position = origin.position + origin.rotation * Vec3(value[0], value[1], value[2]);
                value = {position.x, position.y, position.z};
            } else if (track.property == Track::Property::rotation) {
                const Quat rotation = glm::normalize(origin.rotation * Quat(value[3], value[0], value[1], value[2]));
                value = {rotation.x, rotation.y, rotation.z, rotation.w};
            }
            if (keys.times.empty()) append_key(keys, 0, value);
            append_key(keys, time, value);
        };
        // The clip before holds its last value until this one starts.
        if (!keys.times.empty()) append_key(keys, stretch.start - cut_seconds, value_at(keys, stretch.start));
        const double cycle = clip.loops && clip.duration > 10 * cut_seconds ? clip.duration : INFINITY;
        double from = std::fmod(stretch.offset, cycle);
        for (double start = stretch.start; start < end || keys.times.empty(); from = 0) {
            const double stop = std::min(end, start + (cycle - from) / stretch.speed);
            add(start, from);
            for (const float time : track.keys->times)
                if (const double placed = start + (time - from) / stretch.speed;
                    placed > start && placed < stop - cut_seconds)
                    add(placed, time);
            add(stop < end ? stop - cut_seconds : stop, from + (stop - start) * stretch.speed);
            start = std::max(stop, start + cut_seconds);
        }
    }

    SceneBuilder& builder_;
    const Timeline& timeline_;
    std::vector<Spliced> tracks_;
    std::map<std::tuple<NodeIndex, Track::Property, const Material*, uint32_t>, size_t> indices_;
};

} // namespace

void convert_timelines(SceneBuilder& builder) {
    if (builder.timelines.empty()) return;
    Scene& scene = builder.scene;
    std::vector<Animation> spliced;
    for (const Timeline& timeline : builder.timelines)
        builder.attempt(timeline.director, [&] { spliced.push_back(Splicer(builder, timeline).splice()); });

    std::set<uint32_t> of_controllers;
    for (const Animator& animator : scene.animators)
        for (const std::optional<uint32_t> clip : animator.clips) of_controllers.insert(clip.value_or(UINT32_MAX));
    UniqueNames names;
    for (uint32_t index = 0; index < scene.animations.size(); ++index) {
        Animation& clip = scene.animations[index];
        const bool is_only_spliced = !of_controllers.contains(index) &&
                                     !builder.hierarchy[clip.node].find(ClassId::animation) &&
                                     std::ranges::count(timeline_clips(builder, clip.node), key_of(clip.source)) != 0;
        is_only_spliced ? clip.tracks.clear() : static_cast<void>(names.add(clip.name));
    }
    for (Animation& animation : spliced) {
        if (animation.tracks.empty())
            builder.report(animation.sounds.empty() ? Level::info : Level::warning, Code::not_converted, animation.node,
                           "a timeline that moves nothing here was left out");
        animation.name = names.add(animation.clip_name.empty() ? "Timeline" : animation.clip_name);
        scene.animations.push_back(std::move(animation));
    }
    remove_tracks(scene, [](const Track&) { return false; });
}

} // namespace unprefab
