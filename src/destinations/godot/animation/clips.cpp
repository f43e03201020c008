#include "destinations/godot/animation/clips.hpp"

#include "base/hash.hpp"
#include "convert/source_asset.hpp"
#include "convert/source_paths.hpp"
#include "destinations/godot/resources/imports.hpp"

#include <algorithm>
#include <numbers>

namespace unprefab::godot {
namespace {

using Type = Target::Type;

/// By the source, and a hash of all that goes into the file.
struct ClipFiles : OnceMap<std::pair<ObjectKey, uint64_t>, ResourcePtr> {};

constexpr float shortest_clip = 0.001F;

uint64_t hash_of(std::span<const float> numbers) {
    return hash64({reinterpret_cast<const uint8_t*>(numbers.data()), numbers.size_bytes()});
}

/// The times and values of a target, without keys between two that are like them.
std::vector<std::pair<float, Vec4>> keys_for(const Keys& keys, const Target& target) {
    const size_t stride = keys.values.size() / keys.times.size();
    std::vector<std::pair<float, Vec4>> all;
    for (size_t i = 0; i < keys.times.size(); ++i) {
        Vec4 value = target.value_of(&keys.values[i * stride]);
        // An angle goes on past a whole turn.
        if (target.type == Type::angle && !all.empty())
            value = all.back().second + std::remainder(value.x - all.back().second.x, 2 * std::numbers::pi_v<float>);
        if (all.size() >= 2 && all.back().second == value && all[all.size() - 2].second == value) all.pop_back();
        all.emplace_back(keys.times[i], value);
    }
    if (all.size() == 2 && all[0].second == all[1].second) all.pop_back();
    return all;
}

Variant listed_keys(const std::vector<float>& times, const std::vector<Variant>& values,
                    std::optional<int> update_mode) {
    std::vector<std::pair<std::string, Variant>> members{
        {"times", Variant::numbers("PackedFloat32Array", times)},
        {"transitions", Variant::numbers("PackedFloat32Array", std::vector<float>(times.size(), 1))},
        {"values", Variant::array(values)}};
    if (update_mode) members.emplace_back("update", *update_mode);
    return Variant::dictionary(members);
}

Variant keys_value(const Keys& keys, const Target& target) {
    std::vector<float> numbers;
    std::vector<Variant> values;
    const int size = target.type == Type::rotation ? 4 : target.type == Type::blend_shape ? 1 : 3;
    for (const auto& [time, value] : keys_for(keys, target)) {
        numbers.push_back(time);
        if (target.type <= Type::blend_shape) {
            numbers.push_back(1); // The easing.
            for (int i = 0; i < size; ++i) numbers.push_back(value[i]);
        } else if (target.type == Type::choice) {
            values.push_back(target.choices[std::min(static_cast<size_t>(value.x), target.choices.size() - 1)]);
        } else if (target.type == Type::pair) {
            values.emplace_back(Vec2(value));
        } else {
            values.push_back(target.type == Type::number || target.type == Type::angle
                                 ? Variant(value.x)
                                 : Variant::color(value, value.a));
        }
    }
    if (target.type <= Type::blend_shape) return Variant::numbers("PackedFloat32Array", numbers);
    constexpr int continuous = 0;
    constexpr int discrete = 1;
    return listed_keys(numbers, values, target.type == Type::choice ? discrete : continuous);
}

class AnimationWriter {
public:
    Properties properties;

    void add_tracks(std::span<const Track> tracks, const Targets& targets) {
        constexpr std::string_view types[] = {"position_3d", "rotation_3d", "scale_3d", "blend_shape"};
        for (const Track& track : tracks)
            for (const Target& target : targets.of(track))
                add(target.type <= Type::blend_shape ? types[static_cast<int>(target.type)] : "value", target.path,
                    track.keys->interpolation == Keys::Interpolation::step, keys_value(*track.keys, target));
    }

    void add_events(std::vector<Animation::Event> events, std::string_view player_path) {
        std::ranges::stable_sort(events, {}, &Animation::Event::time);
        std::vector<float> times;
        std::vector<Variant> calls;
        for (const Animation::Event& event : events) {
            // A track keeps one key for a time.
            times.push_back(times.empty() ? event.time : std::max(event.time, times.back() + shortest_clip));
            calls.push_back(Variant::dictionary(
                {{"args", Variant::array({Variant::string(event.function), Variant::string(event.text), event.number,
                                          event.integer})},
                 {"method", Variant::name("send_event")}}));
        }
        add("method", player_path, false, listed_keys(times, calls, std::nullopt));
    }

    void add_sounds(Project& project, std::span<const Animation::Sound> sounds) {
        for (const Animation::Sound& sound : sounds) {
            const Variant clip = Variant::dictionary({{"stream", imported_sound(project, sound.clip)},
                                                      {"start_offset", sound.offset},
                                                      {"end_offset", 0.0F}});
            add("audio", sound_player_name, false,
                Variant::dictionary({{"clips", Variant::array({clip})},
                                     {"times", Variant::numbers("PackedFloat32Array", {sound.time})}}));
        }
    }

private:
    void add(std::string_view type, std::string_view path, bool is_stepped, Variant keys) {
        const std::string prefix = fmt::format("tracks/{}/", count_++);
        properties.set(prefix + "type", Variant::string(type))
            .set(prefix + "path", Variant::node_path(path))
            .set(prefix + "interp", is_stepped ? 0 : 1, 1)
            .set(prefix + "loop_wrap", false)
            .set(prefix + "keys", std::move(keys));
    }

    size_t count_ = 0;
};

} // namespace

ResourcePtr clip_resource(Project& project, const Animation& clip, const Targets& targets,
                          std::string_view player_path) {
    // The name tells apart the forms that a clip takes on different rigs, and outlasts most edits of the clip.
    Stamp form = Stamp().add(clip.loops ? 1 : 0).add(clip.events.empty() ? "" : player_path);
    Stamp content;
    for (const Track& track : clip.tracks) {
        const Keys& keys = *track.keys;
        for (const Target& target : targets.of(track)) form.add(target.hash);
        form.add(hash_of(std::span(keys.values).first(keys.values.size() / keys.times.size())));
        content.add(hash_of(keys.times)).add(hash_of(keys.values));
    }
    return project.context.cache<ClipFiles>().get({key_of(clip.source), content.add(form.value).value}, [&] {
        AnimationWriter writer;
        writer.properties.set("resource_name", Variant::string(clip.clip_name))
            .set("length", std::max(clip.duration, shortest_clip))
            .set("loop_mode", clip.loops ? 1 : 0, 0);
        writer.add_tracks(clip.tracks, targets);
        if (!clip.events.empty()) writer.add_events(clip.events, player_path);
        writer.add_sounds(project, clip.sounds);
        const std::string path = path_after_source(project.context, key_of(clip.source), clip.clip_name, "clips");
        return project.save(fmt::format("{}-{:06x}.clip.tres", path, form.value >> 40), "Animation", writer.properties);
    });
}

ResourcePtr pose_resource(std::span<const Track> tracks, const Targets& targets) {
    AnimationWriter writer;
    writer.properties.set("length", shortest_clip);
    writer.add_tracks(tracks, targets);
    return embedded_resource("Animation", std::move(writer.properties));
}

} // namespace unprefab::godot
