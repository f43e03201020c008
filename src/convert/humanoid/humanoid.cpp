#include "convert/humanoid/humanoid.hpp"

#include "assets/animation/clip.hpp"
#include "assets/model/model.hpp"
#include "assets/model/model_hierarchy.hpp"
#include "convert/humanoid/muscle_reader.hpp"
#include "convert/humanoid/rig.hpp"
#include "scene/key_reduction.hpp"

#include <glm/gtc/quaternion.hpp>

#include "convert/humanoid/clip_settings.hpp"

#include <algorithm>
#include <unordered_map>

namespace unprefab {
namespace {

using enum HumanBone;
using Property = Track::Property;

/// By clip and Avatar. The tracks' nodes are indices in the Avatar's skeleton.
using BakedClips = OnceMap<std::pair<ObjectKey, ObjectKey>, std::vector<Track>>;

bool has_curve(const Clip& clip, size_t curve) {
    return curve != 0 && !clip.muscles[curve].empty();
}

Poses poses_of_muscles(const Clip& clip, const HumanAvatar& avatar) {
    return [&](float time) {
        Muscles values{};
        for (size_t curve = 0; curve < values.size(); ++curve) values[curve] = clip.muscles[curve].evaluate(time);
        return pose_from_muscles(avatar, values);
    };
}

Poses poses_of_take(const Clip& clip, const HumanAvatar& source, const HumanAvatar& target) {
    std::vector<HumanAvatar::Node> skeleton;
    std::vector<const TransformCurves*> curves;
    for (const ModelNode& node : clip.model->hierarchy().nodes) {
        skeleton.push_back({node.name, node.parent, node.local});
        curves.push_back(clip.find_transform(name_hash(std::string_view(node.path).substr(!node.path.empty()))));
    }
    PerBone<uint32_t> nodes(HumanAvatar::unmapped);
    // A take may lack bones of the Avatar that it copies.
    HumanAvatar present = source;
    for (const HumanBone bone : human_bones()) {
        if (!source.has(bone)) continue;
        const std::string& name = source.skeleton[source.nodes[bone]].name;
        const auto found = std::ranges::find(skeleton.begin() + 1, skeleton.end(), name, &HumanAvatar::Node::name);
        if (found != skeleton.end()) {
            nodes[bone] = found - skeleton.begin();
            continue;
        }
        if (is_required(bone)) fail(Code::unresolved_object, "the take's model has no bone \"{}\"", name);
        present.nodes[bone] = HumanAvatar::unmapped;
        present.masses[mapped_parent(present, bone)] += std::exchange(present.masses[bone], 0);
    }

    return [read = MuscleReader(std::move(present)), &target, skeleton, curves, nodes](float time) {
        std::vector<Transform> locals(skeleton.size());
        for (size_t node = 0; node < locals.size(); ++node)
            locals[node] = curves[node] ? curves[node]->evaluate(time, skeleton[node].local) : skeleton[node].local;
        HumanPose pose = pose_from_muscles(target, read(bones_among(placements_of(skeleton, locals), nodes)));
        // A jaw's neutral pose is open, so one that the take lacks keeps its T-pose.
        if (target.has(jaw) && nodes[jaw] == HumanAvatar::unmapped)
            pose.turns[jaw] = glm::inverse(target.axes[jaw].pre) * target.skeleton[target.nodes[jaw]].local.rotation *
                              target.axes[jaw].post;
        return pose;
    };
}

/// A clip with no root curves, such as a hand's gesture, is meant to be laid over another and moves only its own bones.
PerBone<bool> moved_bones(const Clip& clip, bool is_mirrored) {
    PerBone<bool> moved(!clip.has_muscles() || has_curve(clip, root_curve + 1));
    if (moved[hips]) return moved;
    for (const HumanBone bone : human_bones()) {
        const auto has = [&](size_t curve) { return has_curve(clip, curve); };
        const bool takes_twist =
            opposite_of(parent_of(bone)) != parent_of(bone) && has(traits_of(parent_of(bone)).curves[0]);
        moved[is_mirrored ? opposite_of(bone) : bone] = takes_twist || std::ranges::any_of(traits_of(bone).curves, has);
    }
    return moved;
}

void report_unused_settings(Report& report, const Clip& clip) {
    const Subject subject{clip.key.asset->source, clip.name};
    report.inform(Code::approximated, subject,
                  "a humanoid clip is baked without foot IK, limb stretch and feet spacing");
    for (size_t curve = human_curve_count; curve < clip.muscles.size(); ++curve)
        if (has_curve(clip, curve)) {
            report.warn(Code::approximated, subject, "a humanoid clip's Translation DoF curves are not applied");
            break;
        }
}

/// Otherwise the body stays on its spot, and any travel belongs to the Animator's object.
bool hips_travel(const ConvertSettings& settings) {
    return settings.keep_root_motion && !settings.root_motion_from_origin;
}

/// The local transform of each node of an Avatar's skeleton at a time.
using Frames = std::function<const std::vector<Transform>&(float)>;

Track track_of(uint32_t node, Property property, std::span<const float> times, const Frames& frames,
               const Mirror& mirror, float scale = 1) {
    const auto evaluate = [&](float time, std::vector<float>& values) {
        const auto [position, rotation, size] = mirror(frames(time)[node]);
        if (property == Property::position)
            values.insert(values.end(), {position.x, position.y, position.z});
        else
            values.insert(values.end(), {rotation.x, rotation.y, rotation.z, rotation.w});
    };
    return {node, property,
            std::make_shared<const Keys>(reduce_keys(sample_bends(times, evaluate, property, scale), property, scale))};
}

Frames frames_of(const Clip& clip, const HumanAvatar& avatar, Poses poses, bool travels) {
    return [&avatar, poses = with_clip_settings(clip, std::move(poses), travels), is_mirrored = plays_mirrored(clip),
            known = std::unordered_map<float, std::vector<Transform>>()](
               float time) mutable -> const std::vector<Transform>& {
        std::vector<Transform>& frame = known[time];
        if (frame.empty()) frame = apply_pose(avatar, is_mirrored ? poses(time).mirrored() : poses(time));
        return frame;
    };
}

/// Tracks of the skeleton's root that carry the frames on the spot to where the travelling ones are.
void add_root_motion(const HumanAvatar& avatar, std::span<const float> times, const Frames& on_the_spot,
                     const Frames& travelling, const Mirror& mirror, std::vector<Track>& tracks) {
    std::vector<Transform> root(1);
    const Frames roots = [&](float time) -> const std::vector<Transform>& {
        const Placement from = placements_of(avatar.skeleton, on_the_spot(time))[avatar.nodes[hips]];
        const Placement to = placements_of(avatar.skeleton, travelling(time))[avatar.nodes[hips]];
        root[0].rotation = glm::normalize(to.rotation * glm::inverse(from.rotation));
        root[0].position = Vec3(to.matrix[3]) - root[0].rotation * Vec3(from.matrix[3]);
        return root;
    };
    for (const Property property : {Property::position, Property::rotation})
        tracks.push_back(track_of(0, property, times, roots, mirror));
}

/// `source` is the Avatar of a take, and null for muscle curves.
std::vector<Track> bake(Context& context, const Clip& clip, const HumanAvatar* source, const HumanAvatar& avatar) {
    const ConvertSettings& settings = context.settings;
    const std::vector<float> times = clip.frame_times();
    const Poses poses = source ? poses_of_take(clip, *source, avatar) : poses_of_muscles(clip, avatar);
    const Frames frames = frames_of(clip, avatar, poses, hips_travel(settings));
    report_unused_settings(context.report, clip);

    const Mirror& mirror = settings.mirror;
    const PerBone<bool> moved = moved_bones(clip, plays_mirrored(clip));
    std::vector<Track> tracks;
    for (const HumanBone bone : human_bones())
        if (avatar.has(bone) && moved[bone])
            tracks.push_back(track_of(avatar.nodes[bone], Property::rotation, times, frames, mirror));
    if (!moved[hips]) return tracks;
    const Placement above = placements_of(avatar.skeleton)[avatar.skeleton[avatar.nodes[hips]].parent];
    tracks.push_back(
        track_of(avatar.nodes[hips], Property::position, times, frames, mirror, glm::length(above.matrix[0])));
    if (settings.keep_root_motion && !hips_travel(settings))
        add_root_motion(avatar, times, frames, frames_of(clip, avatar, poses, true), mirror, tracks);
    return tracks;
}

/// The baked rotations count on the unmapped nodes above and between the bones to stand as in the T-pose.
void hold_unmapped_nodes(const SceneBuilder& builder, const HumanRig& rig, std::vector<Track>& tracks) {
    constexpr float nearly = 1e-6F;
    const std::array times{0.F};
    std::vector<Transform> t_pose;
    t_pose.reserve(rig.avatar.skeleton.size());
    for (const HumanAvatar::Node& node : rig.avatar.skeleton) t_pose.push_back(node.local);
    const Frames frames = [&](float) -> const std::vector<Transform>& { return t_pose; };
    for (uint32_t node = 1; node < rig.objects.size(); ++node) {
        if (rig.objects[node] == no_object || std::ranges::count(rig.avatar.nodes.items, node) != 0) continue;
        const Transform& rest = builder.hierarchy[rig.objects[node]].local;
        const auto hold = [&](Property property) {
            tracks.push_back(track_of(node, property, times, frames, builder.mirror));
        };
        if (std::abs(glm::dot(rest.rotation, t_pose[node].rotation)) < 1 - nearly) hold(Property::rotation);
        if (glm::distance(rest.position, t_pose[node].position) > nearly) hold(Property::position);
    }
}

} // namespace

std::vector<Track> humanoid_tracks(SceneBuilder& builder, ObjectIndex animated, const Clip& clip) {
    Context& context = builder.context;
    const std::optional<ObjectKey> take_avatar =
        clip.model ? avatar_of_model(context.library, *clip.key.asset) : std::nullopt;
    if (!take_avatar && !clip.has_muscles()) return {};
    const std::optional<HumanRig> rig = rig_of(context, builder.hierarchy, animated);
    if (!rig) return {};
    const bool plays_as_it_is = hips_travel(context.settings) && !settings_change_poses(clip);
    if (take_avatar && clip.key.asset == rig->key.asset && plays_as_it_is) return {};
    const HumanAvatar* source = take_avatar ? shared_avatar(context, *take_avatar) : nullptr;
    if (take_avatar && !source) return {};

    std::vector<Track> tracks =
        context.cache<BakedClips>().get({clip.key, rig->key}, [&] { return bake(context, clip, source, rig->avatar); });
    if (const Component* animator = builder.hierarchy[animated].find(ClassId::animator);
        !animator || !animator->fields["m_ApplyRootMotion"].flag())
        std::erase_if(tracks, [](const Track& track) { return track.node == 0; });
    hold_unmapped_nodes(builder, *rig, tracks);
    for (Track& track : tracks) track.node = rig->objects[track.node];
    std::erase_if(tracks, [](const Track& track) { return track.node == no_object; });
    for (const Track& track : tracks) builder.keep_node(track.node);
    return tracks;
}

} // namespace unprefab
