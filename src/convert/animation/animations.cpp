#include "base/unique_names.hpp"
#include "convert/animation/tracks.hpp"
#include "convert/humanoid/humanoid.hpp"
#include "convert/source_asset.hpp"

#include "base/text.hpp"
#include "convert/animation/masks.hpp"
#include "convert/animation/take_files.hpp"

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

using Property = Track::Property;

struct Played {
    const Player* player = nullptr;
    const Clip* clip = nullptr;
    std::vector<Track> tracks;
    std::string name;
};

/// Whether the track only holds a transform where it is anyway.
bool holds_rest(const Scene& scene, const Track& track) {
    constexpr float rounding = 1e-5F;
    const Transform& rest = scene.nodes[track.node].local;
    const std::vector<float>& values = track.keys->values;
    if (track.property > Property::scale || track.keys->times.size() > 2) return false;
    const bool is_rotation = track.property == Property::rotation;
    const Vec4 wanted = is_rotation ? Vec4(rest.rotation.x, rest.rotation.y, rest.rotation.z, rest.rotation.w)
                                    : Vec4(track.property == Property::position ? rest.position : rest.scale, 0);
    for (size_t at = 0; at < values.size(); at += is_rotation ? 4 : 3) {
        Vec4 value(values[at], values[at + 1], values[at + 2], is_rotation ? values[at + 3] : 0);
        if (is_rotation && glm::dot(value, wanted) < 0) value = -value;
        if (glm::distance(value, wanted) > rounding * glm::length(wanted)) return false;
    }
    return true;
}

/// Baked clips key every bone. A track at rest matters only where it must undo what another clip did.
void drop_idle_tracks(const Scene& scene, std::span<Played> clips) {
    std::set<std::pair<NodeIndex, Property>> moved;
    for (const Played& played : clips)
        for (const Track& track : played.tracks)
            if (!holds_rest(scene, track)) moved.emplace(track.node, track.property);
    const auto is_idle = [&](const Track& track) { return !moved.contains({track.node, track.property}); };
    for (Played& played : clips) {
        if (std::ranges::all_of(played.tracks, is_idle))
            played.tracks.resize(1);
        else
            std::erase_if(played.tracks, is_idle);
    }
}

/// Packs often have a take of one name in every file, so that is led by its file's.
void name_attached_takes(const Player& player, std::span<Played> clips) {
    const std::span<const Clip* const> attached = std::span(player.clips).subspan(player.first_further);
    std::vector<Played*> takes;
    std::map<std::string, size_t> uses;
    for (Played& played : clips) {
        if (played.clip->model && std::ranges::count(attached, played.clip) != 0) {
            played.name = readable_take_name(*played.clip);
            takes.push_back(&played);
        }
        ++uses[played.name];
    }
    for (Played* take : takes) {
        const std::string_view file = name_of_take_file(*take->clip);
        if (uses[take->name] > 1 && !equal_ignoring_case(file, take->name))
            take->name = fmt::format("{} {}", file, take->name);
    }
}

class AnimationConverter {
public:
    explicit AnimationConverter(SceneBuilder& builder) : builder_(builder), properties_(builder) {}

    void convert(std::span<const Player> players) {
        for (const Player& player : players) {
            const size_t first = played_.size();
            for (size_t i = 0; i < player.clips.size(); ++i) play(player, *player.clips[i], i >= player.first_further);
            name_attached_takes(player, std::span(played_).subspan(first));
            drop_idle_tracks(builder_.scene, std::span(played_).subspan(first));
        }
        add_animations();
        add_animators(players);
        for (const auto& [key, clip] : unfitted_)
            if (!fitted_.contains(key))
                builder_.context.report.warn(Code::not_converted, {builder_.root.source, clip->name},
                                             "a clip of --clip fits nothing here: most of its paths lead to no object, "
                                             "or it needs a humanoid Avatar");
    }

private:
    void play(const Player& player, const Clip& clip, bool is_further) {
        if (builder_.context.settings.animations_once && written_.contains(clip.key))
            return builder_.inform(Code::not_converted, player.object, std::string(repeated_clip_message));
        std::vector<Track> tracks;
        bool is_for_player = true;
        const bool is_sound = builder_.attempt(player.object, [&] {
            in_file(clip.key.asset->source, [&] {
                std::vector<Track> human = humanoid_tracks(builder_, player.object, clip);
                is_for_player = !is_further || !human.empty() || fits(player, clip);
                if (is_for_player) tracks = tracks_of(player, clip, std::move(human));
            });
        });
        if (!is_for_player) {
            unfitted_.emplace(clip.key, &clip);
            return;
        }
        fitted_.insert(clip.key);
        builder_.context.report.count("clips", !tracks.empty());
        if (!tracks.empty()) {
            written_.insert(clip.key);
            played_.push_back({&player, &clip, std::move(tracks), clip.name});
        } else if (is_sound) {
            builder_.inform(Code::not_converted, player.object,
                            fmt::format("the clip {} changes nothing that is written, so it was left out", clip.name));
        }
    }

    std::vector<Track> tracks_of(const Player& player, const Clip& clip, std::vector<Track> human) {
        if (clip.has_muscles() && human.empty())
            builder_.warn(
                Code::not_converted, player.object,
                fmt::format("the muscle curves of the clip {} are not converted: they need an Animator with a "
                            "humanoid Avatar",
                            clip.name));
        // A take that is retargeted has the paths of another model.
        if (human.empty() || !clip.model) report_paths(player, clip);

        // Baked bones count on those above them to stay at rest.
        std::set<NodeIndex> held;
        for (const Track& track : human)
            for (NodeIndex node = track.node; node != no_node && held.insert(node).second;)
                node = builder_.scene.nodes[node].parent;
        std::vector<Track> tracks = transform_tracks(builder_, player, clip);
        std::erase_if(tracks, [&](const Track& track) { return held.contains(track.node); });
        std::erase_if(human, [&](const Track& track) { return !builder_.scene.nodes[track.node].is_written; });
        std::ranges::move(human, std::back_inserter(tracks));
        std::ranges::move(properties_.of(player, clip), std::back_inserter(tracks));
        return tracks;
    }

    void report_paths(const Player& player, const Clip& clip) const {
        std::map<uint32_t, const CurveName*> unmatched;
        std::set<ObjectIndex> ambiguous;
        const auto check = [&](const CurveName& path) {
            const auto found = player.paths.find(path.hash);
            if (found == player.paths.end())
                unmatched.emplace(path.hash, &path);
            else if (found->second.is_ambiguous)
                ambiguous.insert(found->second.object);
        };
        for (const TransformCurves& curves : clip.transforms) check(curves.path);
        for (const PropertyCurve& property : clip.properties) check(property.path);
        for (const ObjectIndex object : ambiguous)
            builder_.warn(Code::approximated, object,
                          fmt::format("a path of the clip {} is ambiguous, and moves only the first object that has it",
                                      clip.name));
        if (unmatched.empty()) return;
        const CurveName& first = *unmatched.begin()->second;
        // Unity ignores such curves too, but a clip with many of them is not playing on the rig that it is for.
        builder_.report(
            clip.transforms.size() + clip.properties.size() > 2 * unmatched.size() ? Level::info : Level::warning,
            Code::not_converted, player.object,
            fmt::format("the clip {} has curves for paths that match no object ({} in all), such as {}", clip.name,
                        unmatched.size(),
                        first.text.empty() ? fmt::format("the one with the hash {}", first.hash) : first.text));
    }

    /// A name that several players have is led by the object's, as Blender names the takes of an FBX file.
    void add_animations() {
        std::map<std::string_view, std::set<const Player*>> users;
        for (const Played& played : played_) users[played.name].insert(played.player);
        UniqueNames object_names;
        UniqueNames names;
        std::map<const Player*, std::string> labels;
        for (Played& played : played_) {
            const Clip& clip = *played.clip;
            const auto [label, is_new] = labels.try_emplace(played.player);
            if (is_new) label->second = object_names.add(std::string(builder_.hierarchy[played.player->object].name));
            const std::string own = played.name.empty() ? "Clip" : played.name;
            Animation animation{
                names.add(users[played.name].size() > 1 ? fmt::format("{}|{}", label->second, own) : own),
                clip.loops || played.player->loops_all,
                std::move(played.tracks),
                played.player->object,
                clip.name,
                source_asset(clip.key),
                clip.duration};
            animation.plays_at_start = played.player->starting_clip == clip.key;
            for (const ClipEvent& event : clip.events)
                animation.events.push_back({event.time, event.function, event.text, event.number, event.integer});
            indices_[played.player->object].emplace(clip.key, builder_.scene.animations.size());
            builder_.scene.animations.push_back(std::move(animation));
        }
    }

    void add_animators(std::span<const Player> players) {
        for (const Player& player : players) {
            if (!player.controller) continue;
            Animator animator{player.object, player.controller, player.applies_root_motion};
            const std::map<ObjectKey, uint32_t>& indices = indices_[player.object];
            for (const ObjectKey& clip : player.controller->clips)
                animator.clips.push_back(indices.contains(clip) ? std::optional(indices.at(clip)) : std::nullopt);
            animator.source = source_asset(player.controller_key);
            animator.is_enabled = player.is_enabled;
            for (const StateMachines::Layer& layer : player.controller->layers)
                animator.masked_nodes.push_back(masked_nodes(builder_.scene, player, layer.masked));
            builder_.scene.animators.push_back(std::move(animator));
        }
    }

    SceneBuilder& builder_;
    PropertyTracks properties_;
    std::vector<Played> played_;
    /// In the scene's animations, by player and clip.
    std::map<ObjectIndex, std::map<ObjectKey, uint32_t>> indices_;
    std::set<ObjectKey> fitted_;
    std::set<ObjectKey> written_;
    std::map<ObjectKey, const Clip*> unfitted_;
};

} // namespace

void convert_animations(SceneBuilder& builder) {
    if (!builder.players.empty()) AnimationConverter(builder).convert(builder.players);
}

} // namespace unprefab
