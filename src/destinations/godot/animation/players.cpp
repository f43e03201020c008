#include "destinations/godot/animation/players.hpp"

#include "base/hash.hpp"
#include "convert/source_asset.hpp"
#include "convert/source_paths.hpp"
#include "destinations/godot/animation/clips.hpp"
#include "destinations/godot/animation/controllers.hpp"
#include "destinations/godot/resources/helpers.hpp"
#include "scene/by_node.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

/// Null if the object has no controller with a layer.
const Animator* animator_of(const ByNode<Animator>& animators, NodeIndex object) {
    const Animator* animator = animators.first(object);
    return animator && !animator->controller->layers.empty() ? animator : nullptr;
}

/// Godot reads a mirror as three negative scales and a turn, so a clip must set both or neither.
void complete_mirrored_tracks(const Builder& builder, Animation& clip) {
    using enum Track::Property;
    for (size_t i = 0, count = clip.tracks.size(); i < count; ++i) {
        const Track& track = clip.tracks[i];
        const Vec3 size = builder.scene.nodes[track.node].local.scale;
        if ((track.property != rotation && track.property != scale) || builder.plan[track.node].bone ||
            std::min({size.x, size.y, size.z}) > 0)
            continue;
        Track other{track.node, track.property == rotation ? scale : rotation};
        if (std::ranges::any_of(clip.tracks, [&](const Track& known) {
                return known.node == other.node && known.property == other.property;
            }))
            continue;
        other.keys = rest_keys(builder.scene, other);
        clip.tracks.push_back(std::move(other));
    }
}

void collect_clips(const StateMachines::Motion& motion, std::set<size_t>& clips) {
    if (motion.clip) clips.insert(*motion.clip);
    for (const StateMachines::Motion& child : motion.children) collect_clips(child, clips);
}

class PlayerSetter {
public:
    PlayerSetter(Builder& builder, NodeIndex object, std::span<const Animation* const> clips, const Animator* animator)
        : builder_(builder), object_(object), clips_(clips), animator_(animator), targets_(builder, object, clips),
          player_(child_with(Role::animation_player)) {
        NamePool pool("/:,[");
        for (const std::string_view reserved : {std::string_view("RESET"), empty_clip_name}) pool.add(reserved);
        for (const Animation* clip : clips) {
            names_.emplace(clip, pool.add(clip->clip_name));
            for (const Track& track : clip->tracks)
                if (animator && animator->applies_root_motion &&
                    space_of(builder.plan[object].type) == Space::spatial && track.node == object &&
                    track.property < Track::Property::scale && !targets_.of(track).empty())
                    root_motion_path_ = targets_.of(track).front().path;
        }
    }

    void set_player() {
        const auto starts = std::ranges::find(clips_, true, &Animation::plays_at_start);
        Properties& properties = builder_.properties(player_);
        properties.set("libraries", Variant::dictionary({{"", library()}}))
            .set("autoplay", Variant::string(starts == clips_.end() ? "" : names_.at(*starts)), Variant::string(""));
        if (std::ranges::any_of(clips_, [](const Animation* clip) { return !clip->events.empty(); }))
            properties.set("script", helper_file(builder_.project, Helper::clip_events));
    }

    void set_tree() {
        const TreeIndex tree = child_with(Role::animation_tree);
        Properties& properties = builder_.properties(tree);
        properties.set("active", animator_->is_enabled, true)
            .set("root_motion_track", Variant::node_path(root_motion_path_), Variant::node_path(""))
            .set("anim_player", Variant::node_path(builder_.tree.path(tree, player_)));
        for (const Property& property : controller_properties(builder_.project, *animator_, controller_use()))
            properties.set(property.name, property.value, property.usual);
    }

private:
    TreeIndex child_with(Role role) const {
        return *std::ranges::find(builder_.tree.nodes[builder_.plan[object_].node].children, role,
                                  [&](TreeIndex child) { return builder_.tree.nodes[child].role; });
    }

    /// The object's own transform differs for each instance, so it stays out of RESET where no clip needs it.
    bool needs_reset(const Track& rest) const {
        if (rest.node != object_ || rest.property > Track::Property::scale) return true;
        if (!root_motion_path_.empty() && rest.property != Track::Property::scale) return false;
        const auto is_idle = [&](const StateMachines::State& state) {
            return state.motion.children.empty() && (!state.motion.clip || !animator_->clips[*state.motion.clip]);
        };
        const auto lacks_it = [&](const Animation* clip) {
            return std::ranges::none_of(clip->tracks, [&](const Track& track) {
                return track.node == rest.node && track.property == rest.property;
            });
        };
        return animator_ && (std::ranges::any_of(animator_->controller->layers.front().states, is_idle) ||
                             std::ranges::any_of(clips_, lacks_it));
    }

    ResourcePtr library() const {
        std::vector<Track> rests;
        std::ranges::copy_if(targets_.rest_tracks(), std::back_inserter(rests),
                             [&](const Track& rest) { return needs_reset(rest); });
        std::vector<std::pair<std::string, Variant>> members(clips_.size());
        const std::string player_path = builder_.tree.nodes[player_].name;
        builder_.context.pool.for_each(clips_.size(), [&](size_t i) {
            members[i] = {names_.at(clips_[i]), clip_resource(builder_.project, *clips_[i], targets_, player_path)};
        });
        if (!rests.empty()) members.emplace_back("RESET", pose_resource(rests, targets_));
        if (animator_) members.emplace_back(empty_clip_name, embedded_resource("Animation", {}));
        const Variant data = Variant::dictionary(members);
        const std::string path = animator_ ? path_after_source(builder_.context, key_of(animator_->source),
                                                               animator_->controller->name, "controllers")
                                           : path_after_source(builder_.context, key_of(clips_.front()->source),
                                                               clips_.front()->clip_name, "clips");
        return builder_.project.save(fmt::format("{}-{:06x}.library.tres", path, data.hash() >> 40), "AnimationLibrary",
                                     Properties().set("_data", data));
    }

    std::optional<std::set<std::string>> filter_of(size_t layer) const {
        const std::set<NodeIndex> masked(animator_->masked_nodes[layer].begin(), animator_->masked_nodes[layer].end());
        if (layer == 0 && masked.empty()) return std::nullopt;
        std::set<size_t> clips;
        for (const StateMachines::State& state : animator_->controller->layers[layer].states)
            collect_clips(state.motion, clips);
        std::set<std::string> paths;
        for (const size_t clip : clips) {
            const std::optional<uint32_t> index = animator_->clips[clip];
            if (!index) continue;
            const Animation& animation = builder_.scene.animations[*index];
            if (!animation.events.empty()) paths.insert(builder_.tree.nodes[player_].name);
            for (const Track& track : animation.tracks)
                for (const Target& target : targets_.of(track))
                    if (track.property > Track::Property::scale || !masked.contains(track.node))
                        paths.insert(target.path);
        }
        return paths;
    }

    ControllerUse controller_use() const {
        ControllerUse use;
        for (const std::optional<uint32_t> index : animator_->clips) {
            const Animation* clip = index ? &builder_.scene.animations[*index] : nullptr;
            use.clips.push_back(clip ? LibraryClip{names_.at(clip), {std::max(clip->duration, 1e-3F), clip->loops}}
                                     : LibraryClip());
        }
        for (size_t layer = 0; layer < animator_->controller->layers.size(); ++layer)
            use.filters.push_back(filter_of(layer));
        return use;
    }

    Builder& builder_;
    NodeIndex object_;
    std::span<const Animation* const> clips_;
    const Animator* animator_;
    Targets targets_;
    TreeIndex player_;
    std::map<const Animation*, std::string> names_;
    /// Empty unless the Animator applies root motion and a clip has some.
    std::string root_motion_path_;
};

} // namespace

void add_players(Builder& builder) {
    for (Animation& clip : builder.scene.animations) complete_mirrored_tracks(builder, clip);
    const ByNode clips(builder.scene.animations);
    const ByNode animators(builder.scene.animators);
    for (NodeIndex object = 0; object < builder.scene.nodes.size(); ++object) {
        const bool has_controller = animator_of(animators, object) != nullptr;
        if (!builder.plan[object].plays_clips) {
            if (has_controller)
                builder.inform(Code::not_converted, object,
                               "a controller none of whose clips changes anything here has no AnimationTree");
            continue;
        }
        const ObjectNumber number = builder.scene.nodes[object].object;
        const TreeIndex parent = builder.node_of(object);
        builder.add(parent, {.object = number,
                             .role = Role::animation_player,
                             .type = "AnimationPlayer",
                             .wanted_name = "AnimationPlayer",
                             .switched_off = Properties().set("autoplay", Variant::string(""))});
        if (std::ranges::any_of(clips.all(object), [](const Animation* clip) { return !clip->sounds.empty(); }))
            builder.add(parent, {.object = number,
                                 .role = Role::extra,
                                 .type = "AudioStreamPlayer",
                                 .wanted_name = std::string(sound_player_name),
                                 .switched_off = Properties()});
        if (has_controller)
            builder.add(parent, {.object = number,
                                 .role = Role::animation_tree,
                                 .type = "AnimationTree",
                                 .wanted_name = "AnimationTree",
                                 .switched_off = Properties().set("active", false, true)});
    }
}

void set_players(Builder& builder) {
    const ByNode animators(builder.scene.animators);
    const ByNode clips(builder.scene.animations);
    for (NodeIndex object = 0; object < builder.scene.nodes.size(); ++object) {
        if (!builder.plan[object].plays_clips) continue;
        const Animator* animator = animator_of(animators, object);
        PlayerSetter setter(builder, object, clips.all(object), animator);
        setter.set_player();
        if (animator) setter.set_tree();
    }
}

} // namespace unprefab::godot
