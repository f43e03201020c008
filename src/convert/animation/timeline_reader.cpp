#include "convert/animation/timeline_reader.hpp"

#include "assets/animation/clip.hpp"
#include "assets/library.hpp"
#include "base/limits.hpp"
#include "convert/safe_numbers.hpp"
#include "formats/value_math.hpp"

#include <algorithm>

namespace unprefab {
namespace {

using Lane = Timeline::Lane;

constexpr float longest_timeline = 1e5F;

Transform origin_of(Value position, Value angles) {
    return {finite_or_zero(vec3_of(position)), euler_rotation(finite_or_zero(vec3_of(angles)))};
}

Transform composed(const Transform& outer, const Transform& inner) {
    return {outer.position + outer.rotation * inner.position, outer.rotation * inner.rotation};
}

class TimelineReader {
public:
    TimelineReader(SceneBuilder& builder, const Component& director)
        : builder_(builder), library_(builder.context.library), director_(director) {}

    void read(ObjectKey key) {
        constexpr int64_t loop = 1;
        const Object asset = library_.read(key);
        timeline_ = {director_.owner, key, std::string(asset.name()), director_.fields["m_WrapMode"].integer() == loop,
                     director_.is_enabled() && director_.fields["m_InitialState"].flag()};
        for (const auto& binding : director_.fields["m_SceneBindings"])
            Report().attempt(Level::info, {}, [&] {
                if (const auto track = builder_.hierarchy.asset_at(director_, binding["key"]))
                    bindings_[*track] = builder_.hierarchy.object_at(director_, binding["value"]);
            });
        read_tracks(asset.fields["m_Tracks"], no_object, 0);
        builder_.timelines.push_back(std::move(timeline_));
    }

private:
    std::optional<Object> part(Value reference) const {
        const std::optional<ObjectKey> key = library_.resolve(*timeline_.key.asset, reference);
        return key ? std::optional(library_.read(*key)) : std::nullopt;
    }

    void read_tracks(Value references, ObjectIndex inherited, int depth) {
        for (const Value reference : references)
            builder_.attempt(director_.owner, [&] {
                const std::optional<Object> track = part(reference);
                if (!track || track->fields["m_Muted"].flag() || depth > limits::nesting ||
                    !seen_.insert(track->key).second)
                    return;
                const ObjectIndex object = bindings_.contains(track->key) ? bindings_.at(track->key) : inherited;
                read_track(*track, object);
                read_tracks(track->fields["m_Children"], object, depth + 1);
            });
    }

    void read_track(const Object& track, ObjectIndex object) {
        const Value fields = track.fields;
        const bool is_animation =
            fields["m_InfiniteClipPreExtrapolation"].or_else(fields["m_OpenClipPreExtrapolation"]).kind() !=
            Value::Kind::absent;
        Lane lane{is_animation                    ? Lane::Kind::animation
                  : fields["m_PostPlaybackState"] ? Lane::Kind::activation
                                                  : Lane::Kind::audio,
                  object};
        constexpr int64_t from_scene = 1;
        const bool starts_in_place = fields["m_TrackOffset"].integer() == from_scene && object != no_object;
        const Transform origin = starts_in_place ? builder_.hierarchy[object].local
                                                 : origin_of(fields["m_Position"], fields["m_EulerAngles"]);
        for (const Value saved : fields["m_Clips"]) {
            const Object asset = part(saved["m_Asset"]).value_or(Object());
            Timeline::Stretch stretch{
                bounded(saved["m_Start"], 0, 0, longest_timeline),
                bounded(saved["m_Duration"], 0, 0, longest_timeline),
                bounded(saved["m_ClipIn"], 0, 0, longest_timeline),
                bounded(saved["m_TimeScale"], 1, 1e-3F, 1e3F),
                {},
                composed(origin, origin_of(asset.fields["m_Position"], asset.fields["m_EulerAngles"]))};
            if (lane.kind == Lane::Kind::audio && !asset.fields["m_bufferingTime"])
                return builder_.warn(
                    Code::not_converted, director_.owner,
                    fmt::format("the track {} of a timeline was left out, since a script plays it", track.name()));
            if (saved["m_BlendInDuration"].real() > 0 || saved["m_EaseInDuration"].real() > 0)
                builder_.warn(Code::approximated, director_.owner,
                              "a timeline cuts from clip to clip, without blending");
            stretch.clip = library_.resolve(*timeline_.key.asset, asset.fields["m_Clip"]).value_or(ObjectKey());
            if (stretch.clip.asset || lane.kind == Lane::Kind::activation) lane.stretches.push_back(stretch);
        }
        // What is recorded straight onto a track is one clip with no ends.
        if (const auto clip =
                library_.resolve(*timeline_.key.asset, fields["m_InfiniteClip"].or_else(fields["m_AnimClip"]));
            clip && is_animation && lane.stretches.empty())
            lane.stretches.push_back(
                {0, builder_.context.cache<ClipCache>().load_clip(library_, *clip).duration, 0, 1, *clip,
                 composed(origin,
                          origin_of(fields["m_InfiniteClipOffsetPosition"].or_else(fields["m_OpenClipOffsetPosition"]),
                                    fields["m_InfiniteClipOffsetEulerAngles"].or_else(
                                        fields["m_OpenClipOffsetEulerAngles"])))});
        if (lane.stretches.empty()) return;
        if (object == no_object && lane.kind != Lane::Kind::audio)
            return builder_.inform(Code::not_converted, director_.owner,
                                   fmt::format("the track {} of a timeline is bound to no object", track.name()));
        if (lane.kind == Lane::Kind::activation) builder_.keep_hidden(object);
        std::ranges::stable_sort(lane.stretches, {}, &Timeline::Stretch::start);
        timeline_.lanes.push_back(std::move(lane));
    }

    SceneBuilder& builder_;
    const Library& library_;
    const Component& director_;
    Timeline timeline_;
    std::map<ObjectKey, ObjectIndex> bindings_;
    std::set<ObjectKey> seen_;
};

} // namespace

void read_timelines(SceneBuilder& builder) {
    for (const GameObject& object : builder.hierarchy.objects()) {
        const Component* director = object.find(ClassId::playable_director);
        if (!director || !builder.is_converted(director->owner) || !builder.context.settings.animations) continue;
        builder.attempt(director->owner, [&] {
            if (const auto key = builder.hierarchy.asset_at(*director, director->fields["m_PlayableAsset"]))
                TimelineReader(builder, *director).read(*key);
        });
    }
}

std::vector<ObjectKey> timeline_clips(const SceneBuilder& builder, ObjectIndex object) {
    std::vector<ObjectKey> clips;
    for (const Timeline& timeline : builder.timelines)
        for (const Lane& lane : timeline.lanes)
            if (lane.kind == Lane::Kind::animation && lane.object == object)
                for (const Timeline::Stretch& stretch : lane.stretches) clips.push_back(stretch.clip);
    return clips;
}

} // namespace unprefab
