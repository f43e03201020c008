#include "assets/animation/clip_readers.hpp"
#include "convert/animation/animations.hpp"
#include "convert/animation/clip_search.hpp"
#include "convert/animation/take_files.hpp"
#include "convert/animation/timeline_reader.hpp"
#include "convert/animation/tracks.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

namespace unprefab {
namespace {

struct ControllerCache {
    OnceMap<ObjectKey, std::shared_ptr<const Controller>> controllers;
};

/// A player whose clips have not been read yet.
struct Candidate {
    Player player;
    std::vector<ObjectKey> keys;
};

const Component* readable(const GameObject& object, ClassId class_id) {
    const Component* component = object.find(class_id);
    return component && component->fields ? component : nullptr;
}

bool has_player_component(const GameObject& object) {
    return readable(object, ClassId::animator) || readable(object, ClassId::animation);
}

class PlayerFinder {
public:
    explicit PlayerFinder(SceneBuilder& builder)
        : builder_(builder), context_(builder.context), hierarchy_(builder.hierarchy) {}

    std::vector<Player> find() {
        std::map<ObjectIndex, Candidate> candidates;
        for (ObjectIndex object = 0; object < hierarchy_.objects().size(); ++object)
            if (builder_.is_converted(object) && may_play(object)) candidates.emplace(object, candidate_at(object));
        read_ahead(candidates);

        // A clip can switch on an object further down that has clips of its own.
        std::vector<Player> players;
        for (ObjectIndex object = 0; object < hierarchy_.objects().size(); ++object) {
            if (!builder_.is_converted(object) || !may_play(object)) continue;
            const auto known = candidates.find(object);
            Player player = complete(known != candidates.end() ? std::move(known->second) : candidate_at(object));
            if (!player.clips.empty() || player.controller) players.push_back(std::move(player));
        }
        return players;
    }

private:
    bool is_top(ObjectIndex object) const { return object == 0 && builder_.root.kind != RootKind::scene; }

    bool may_play(ObjectIndex object) const { return is_top(object) || has_player_component(hierarchy_[object]); }

    bool is_model(const Asset& asset) const { return context_.library.format(asset) == AssetFormat::model; }

    Candidate candidate_at(ObjectIndex object) {
        Candidate candidate{{object}};
        if (const Component* animator = readable(hierarchy_[object], ClassId::animator))
            builder_.attempt(object, [&] { add_controller(*animator, candidate); });
        if (const Component* legacy = readable(hierarchy_[object], ClassId::animation)) add_list(*legacy, candidate);
        append(candidate, timeline_clips(builder_, object));
        const Root& root = builder_.root;
        if (is_top(object) && root.kind == RootKind::model)
            builder_.attempt(object, [&] {
                append(candidate, root.key.asset->is_built ? clips_of_built_model(context_, root)
                                                           : clips_of_model(context_, *root.key.asset));
                if (context_.settings.clips.empty()) report_file_of_takes(builder_);
            });
        return candidate;
    }

    static void append(Candidate& candidate, const std::vector<ObjectKey>& keys) {
        candidate.keys.insert(candidate.keys.end(), keys.begin(), keys.end());
    }

    void add_controller(const Component& animator, Candidate& candidate) {
        candidate.player.applies_root_motion = animator.fields["m_ApplyRootMotion"].flag();
        const std::optional<ObjectKey> key = hierarchy_.asset_at(animator, animator.fields["m_Controller"]);
        if (!key) {
            report_idle_model(animator);
            return;
        }
        candidate.player.controller = context_.cache<ControllerCache>().controllers.get(
            *key, [&] { return std::make_shared<const Controller>(load_controller(context_.library, *key)); });
        candidate.player.controller_key = *key;
        candidate.player.is_enabled = animator.is_enabled();
        const Controller& controller = *candidate.player.controller;
        if (const std::optional<size_t> first = controller.first_clip())
            candidate.keys.push_back(controller.clips[*first]);
        append(candidate, controller.clips);
    }

    void report_idle_model(const Component& animator) const {
        const Asset& origin = *hierarchy_.origin(animator.entry).asset;
        if (builder_.root.kind != RootKind::model && is_model(origin) &&
            std::ranges::count(context_.library.objects(origin).objects(), ClassId::animation_clip,
                               &ObjectInfo::class_id))
            builder_.inform(Code::not_converted, animator.owner,
                            fmt::format("no controller plays the clips of {}; --clip attaches them", origin.source));
    }

    void add_list(const Component& legacy, Candidate& candidate) {
        const auto add = [&](Value reference) {
            builder_.attempt(legacy.owner, [&] {
                if (const auto key = hierarchy_.asset_at(legacy, reference)) candidate.keys.push_back(*key);
            });
        };
        candidate.player.loops_all = wrap_mode_loops(legacy.fields["m_WrapMode"]);
        const size_t first = candidate.keys.size();
        add(legacy.fields["m_Animation"]);
        if (candidate.keys.size() > first && legacy.is_enabled() && legacy.fields["m_PlayAutomatically"].flag())
            candidate.player.starting_clip = candidate.keys[first];
        for (const Value reference : legacy.fields["m_Animations"]) add(reference);
        if (const Asset& origin = *hierarchy_.origin(legacy.entry).asset; is_model(origin))
            append(candidate, clips_of_model(context_, origin));
    }

    const Clip& load(ObjectKey key) const { return context_.cache<ClipCache>().load_clip(context_.library, key); }

    /// On all threads. What fails is reported when it is asked for again.
    void read_ahead(const std::map<ObjectIndex, Candidate>& candidates) const {
        std::set<ObjectKey> wanted;
        for (const auto& [object, candidate] : candidates) wanted.insert(candidate.keys.begin(), candidate.keys.end());
        const std::vector<ObjectKey> keys(wanted.begin(), wanted.end());
        if (keys.size() > 1)
            context_.pool.for_each(keys.size(),
                                   [&](size_t i) { Report().attempt(Level::info, {}, [&] { load(keys[i]); }); });
    }

    void add_clips(Player& player, std::span<const ObjectKey> keys, std::set<ObjectKey>& seen) const {
        for (const ObjectKey& key : keys)
            if (seen.insert(key).second &&
                !builder_.attempt(player.object, [&] { player.clips.push_back(&load(key)); }))
                context_.report.count("clips", false);
    }

    /// The top of a prefab takes further clips only when nothing in it has a component to play them.
    bool takes_further_clips(ObjectIndex object) const {
        if (has_player_component(hierarchy_[object])) return true;
        for (ObjectIndex below = object; below < hierarchy_[object].subtree_end; ++below)
            if (builder_.is_converted(below) && has_player_component(hierarchy_[below])) return false;
        return true;
    }

    Player complete(Candidate candidate) {
        Player& player = candidate.player;
        std::set<ObjectKey> seen;
        add_clips(player, candidate.keys, seen);
        player.first_further = player.clips.size();
        if (!context_.settings.clips.empty() && takes_further_clips(player.object))
            add_clips(player, further_clips(context_), seen);
        if (player.clips.empty()) return std::move(player);
        index_paths(player);
        for (size_t i = 0; i < player.clips.size(); ++i)
            if (i < player.first_further || fits(player, *player.clips[i])) keep_switched(player, *player.clips[i]);
        return std::move(player);
    }

    /// For each object from `top` to the end of its subtree.
    std::vector<uint32_t> path_hashes(ObjectIndex top) const {
        std::vector<uint32_t> hashes(hierarchy_[top].subtree_end - top);
        for (ObjectIndex object = top + 1; object < hierarchy_[top].subtree_end; ++object) {
            const ObjectIndex parent = hierarchy_[object].parent;
            hashes[object - top] =
                name_hash(hierarchy_[object].name, parent == top ? 0 : name_hash("/", hashes[parent - top]));
        }
        return hashes;
    }

    /// Where the most of the clips' paths lead to objects.
    ObjectIndex skeleton_root(const Player& player) const {
        std::unordered_set<uint32_t> wanted;
        for (const Clip* clip : player.clips)
            for (const TransformCurves& curves : clip->transforms) wanted.insert(curves.path.hash);
        wanted.erase(0);
        ObjectIndex best = player.object;
        size_t most = 0;
        for (ObjectIndex top = best; top < hierarchy_[player.object].subtree_end && 2 * most < wanted.size(); ++top) {
            const size_t found =
                std::ranges::count_if(path_hashes(top), [&](uint32_t hash) { return wanted.contains(hash); });
            if (found > most) best = top;
            most = std::max(most, found);
        }
        return best;
    }

    void add_paths(Player& player, ObjectIndex top) const {
        ObjectIndex object = top;
        decltype(player.paths) paths;
        for (const uint32_t hash : path_hashes(top)) {
            const auto [entry, is_new] = paths.try_emplace(hash, Player::Bound{object++});
            entry->second.is_ambiguous |= !is_new;
        }
        player.paths.merge(paths);
    }

    /// An Animator finds the skeleton of its Avatar at any depth, and paths may start there too.
    void index_paths(Player& player) const {
        add_paths(player, player.object);
        const Component* animator = readable(hierarchy_[player.object], ClassId::animator);
        if (!animator || Reference::of(animator->fields["m_Avatar"]).is_null()) return;
        if (const ObjectIndex top = skeleton_root(player); top != player.object) add_paths(player, top);
    }

    void keep_switched(const Player& player, const Clip& clip) {
        for (const PropertyCurve& property : clip.properties) {
            const ObjectIndex object = is_switch(property) ? player.find(property.path) : no_object;
            if (object == no_object) continue;
            const bool switches_on = std::ranges::any_of(property.curve.values, is_on);
            if (property.class_id == ClassId::game_object) {
                if (switches_on) builder_.keep_hidden(object);
            } else if (const Component* component = switched_component(hierarchy_[object], property)) {
                if (switches_on || component->is_enabled()) builder_.switched.insert(component);
            }
        }
    }

    SceneBuilder& builder_;
    Context& context_;
    const Hierarchy& hierarchy_;
};

} // namespace

ObjectIndex Player::find(const CurveName& path) const {
    const auto found = paths.find(path.hash);
    return found == paths.end() ? no_object : found->second.object;
}

bool fits(const Player& player, const Clip& clip) {
    // Every object has the empty path, so that tells nothing.
    ptrdiff_t balance = 0;
    const auto weigh = [&](const CurveName& path) {
        if (path.hash != 0) balance += player.find(path) == no_object ? -1 : 1;
    };
    for (const TransformCurves& curves : clip.transforms) weigh(curves.path);
    for (const PropertyCurve& property : clip.properties) weigh(property.path);
    return balance >= 0 && !clip.has_muscles();
}

void find_players(SceneBuilder& builder) {
    if (builder.context.settings.animations) {
        builder.players = PlayerFinder(builder).find();
        return;
    }
    const std::span<const GameObject> objects = builder.hierarchy.objects();
    if (const auto first = std::ranges::find_if(objects, has_player_component); first != objects.end())
        builder.inform(Code::not_converted, static_cast<ObjectIndex>(first - objects.begin()),
                       "clips were left out, as --no-animations or the format asks");
}

} // namespace unprefab
