#include "assets/animation/clip_readers.hpp"
#include "assets/library.hpp"
#include "assets/model/blend_shapes.hpp"
#include "assets/model/clips.hpp"
#include "assets/model/model.hpp"
#include "assets/model/model_hierarchy.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace unprefab {
namespace {

constexpr float default_frame_rate = 30;

Curve curve_of(const std::vector<float>& times, std::vector<float> values) {
    if (std::ranges::count(values, values.front()) == std::ssize(values)) return {{0}, {values.front()}};
    return {times, std::move(values)};
}

/// Unity gives a frame the mean slope of the lines to its neighbours. A key between frames stays a corner.
void smooth_frames(Curve& curve) {
    constexpr float same_gap = 0.01F;
    if (curve.times.size() < 3) return;
    const auto gap = [&](size_t key) { return curve.times[key + 1] - curve.times[key]; };
    curve.tangents.resize(curve.times.size());
    for (size_t key = 0; key + 1 < curve.times.size(); ++key) {
        Curve::Tangents& own = curve.tangents[key];
        own.out_slope = curve.tangents[key + 1].in_slope = (curve.values[key + 1] - curve.values[key]) / gap(key);
        if (key > 0 && std::abs(gap(key) - gap(key - 1)) < same_gap * gap(key))
            own.in_slope = own.out_slope = (own.in_slope + own.out_slope) / 2;
    }
}

class TakeSampler {
public:
    TakeSampler(const ImportedScene& scene, const Model& model, const ModelClip& cut,
                const ImportedAnimation::Keys& keys, Clip& clip)
        : scene_(scene), model_(model), space_(scene, model.settings()), cut_(cut), keys_(keys), clip_(clip),
          frames_(clip.frame_times()) {}

    TransformTable sample() {
        std::set<std::string_view> masked;
        if (model_.settings().animation_type != AnimationType::humanoid)
            for (const Value entry : cut_.settings["transformMask"])
                if (entry["weight"].real(1) == 0) masked.insert(entry["path"].text());
        for (const ModelNode& node : model_.hierarchy().nodes) {
            const std::string_view path = node.relative_path();
            if (node.source == no_index || masked.contains(path)) continue;
            sample_transform(node.source, node.local, CurveName::of(path));
            if (node.mesh == no_index) continue;
            const MeshSource& mesh = model_.hierarchy().meshes[node.mesh];
            if (mesh.has_blend_shapes)
                sample_blend_shapes(scene_.meshes[scene_.nodes[node.source].mesh], CurveName::of(path));
            if (model_.settings().import_visibility) sample_visibility(node.source, mesh, CurveName::of(path));
        }
        return std::move(transforms_);
    }

private:
    static const ImportedKeys* find(const std::map<uint32_t, ImportedKeys>& keys, uint32_t index) {
        const auto found = keys.find(index);
        return found == keys.end() ? nullptr : &found->second;
    }

    /// The frames, the keys between them, and the last moment of each value that is held over several frames.
    std::vector<float> times_of(const ImportedKeys& animated) const {
        constexpr double same_frame = 0.01;
        constexpr double long_hold = 1.5;
        if (animated.curves.empty()) return {0};
        std::vector<float> times = frames_;
        const double rate = clip_.frame_rate;
        const auto add = [&](double time) {
            const double frame = (time - cut_.begin) * rate;
            if (frame > 0 && time < cut_.end && std::abs(frame - std::round(frame)) > same_frame)
                times.push_back(static_cast<float>(time - cut_.begin));
        };
        for (const std::vector<ImportedKeys::Key>& curve : animated.curves) {
            const ImportedKeys::Key* previous = nullptr;
            for (const ImportedKeys::Key& key : curve) {
                add(key.time);
                if (previous && previous->is_held && (key.time - previous->time) * rate > long_hold)
                    add(key.time - 2 * same_frame / rate);
                previous = &key;
            }
        }
        std::ranges::sort(times);
        times.erase(std::unique(times.begin(), times.end()), times.end());
        return times;
    }

    /// A hair late, so that rounding does not put the frame of a step before it.
    double take_time(float time) const { return cut_.begin + double{time} * (1 + 1e-7) + 1e-9; }

    template <size_t Size, class Part>
    static void fill(std::array<Curve, Size>& curves, const std::vector<float>& times,
                     const std::vector<Transform>& poses, Part Transform::* part) {
        for (size_t axis = 0; axis < Size; ++axis) {
            std::vector<float> values;
            values.reserve(poses.size());
            for (const Transform& pose : poses) values.push_back((pose.*part)[static_cast<int>(axis)]);
            curves[axis] = curve_of(times, std::move(values));
        }
    }

    void sample_transform(uint32_t node, const Transform& rest, CurveName path) {
        const ImportedKeys* own = find(keys_.nodes, node);
        const ImportedNode& source = scene_.nodes[node];
        const ImportedKeys* parent = source.ignores_parent_scale ? find(keys_.nodes, source.parent) : nullptr;
        if (parent && parent->has_scale) {
            // The node's scale undoes its parent's, so it changes whenever that does.
            ImportedKeys both = own ? *own : ImportedKeys();
            both.has_scale = true;
            both.has_steps |= parent->has_steps;
            both.curves.insert(both.curves.end(), parent->curves.begin(), parent->curves.end());
            sample_transform(node, both, rest, std::move(path));
        } else if (own) {
            sample_transform(node, *own, rest, std::move(path));
        }
    }

    void sample_transform(uint32_t node, const ImportedKeys& animated, const Transform& rest, CurveName path) {

        const std::vector<float> times = times_of(animated);
        std::vector<Transform> poses;
        poses.reserve(times.size());
        for (const float time : times) {
            Transform pose = space_.local_transform(node, cut_.take_index, take_time(time));
            if (!poses.empty() && glm::dot(pose.rotation, poses.back().rotation) < 0) pose.rotation = -pose.rotation;
            poses.push_back(pose);
        }
        // Pivots and offsets can make one property move another.
        const auto is_keyed = [&](bool has_curves, auto part) {
            return has_curves ||
                   std::ranges::any_of(poses, [&](const Transform& pose) { return pose.*part != rest.*part; });
        };
        TransformCurves curves{std::move(path)};
        if (is_keyed(animated.has_translation, &Transform::position))
            fill(curves.position, times, poses, &Transform::position);
        if (is_keyed(animated.has_rotation, &Transform::rotation))
            fill(curves.rotation, times, poses, &Transform::rotation);
        if (is_keyed(animated.has_scale, &Transform::scale)) fill(curves.scale, times, poses, &Transform::scale);
        if (!animated.has_steps)
            for (const std::span<Curve> group : {std::span<Curve>(curves.position), {curves.rotation}, {curves.scale}})
                std::ranges::for_each(group, smooth_frames);
        transforms_.emplace(curves.path.hash, std::move(curves));
    }

    template <class Evaluate>
    Curve sample_number(const ImportedKeys& animated, Evaluate evaluate) const {
        const std::vector<float> times = times_of(animated);
        std::vector<float> values;
        values.reserve(times.size());
        for (const float time : times) values.push_back(static_cast<float>(evaluate(take_time(time))));
        return curve_of(times, std::move(values));
    }

    void sample_blend_shapes(const ImportedMesh& mesh, const CurveName& path) {
        for (const ImportedBlendShape& shape : mesh.blend_shapes) {
            const ImportedKeys* animated = find(keys_.blend_shapes, shape.id);
            if (!animated) continue;
            clip_.properties.push_back(
                {path, ClassId::skinned_mesh_renderer, PropertyCurve::Kind::blend_shape, CurveName::of(shape.name),
                 PropertyCurve::whole, sample_number(*animated, [&](double time) {
                     return scene_.animation->blend_weight(cut_.take_index, shape.id, time) * percent;
                 })});
        }
    }

    void sample_visibility(uint32_t node, const MeshSource& mesh, const CurveName& path) {
        const ImportedKeys* animated = find(keys_.nodes, node);
        if (!animated || !animated->has_visibility) return;
        Curve curve = sample_number(
            *animated, [&](double time) { return scene_.animation->is_visible(cut_.take_index, node, time); });
        // Exporters key it on every node that they bake.
        if (curve.values.size() == 1 && (curve.values[0] != 0) == scene_.nodes[node].is_visible) return;
        curve.tangents.assign(curve.times.size(), {INFINITY, INFINITY});
        clip_.properties.push_back({path, mesh.is_deformed() ? ClassId::skinned_mesh_renderer : ClassId::mesh_renderer,
                                    PropertyCurve::Kind::field, CurveName::of("m_Enabled"), PropertyCurve::whole,
                                    std::move(curve)});
    }

    const ImportedScene& scene_;
    const Model& model_;
    ModelSpace space_;
    const ModelClip& cut_;
    const ImportedAnimation::Keys& keys_;
    Clip& clip_;
    std::vector<float> frames_;
    TransformTable transforms_;
};

Clip describe(const ImportedScene& scene, const Asset& asset, const Model& model, const ModelClip& cut) {
    const auto duration = static_cast<float>(cut.end - cut.begin);
    const auto rate = static_cast<float>(scene.frames_per_second);
    Clip clip{.key = {&asset, cut.id},
              .name = cut.name,
              .duration = std::isfinite(duration) ? std::max(duration, 0.0F) : 0,
              .frame_rate = std::isnormal(rate) && rate > 0 ? rate : default_frame_rate,
              .settings = cut.settings,
              .model = &model};
    const Value own_wrap = cut.settings["wrapMode"];
    const Value wrap = own_wrap.flag() ? own_wrap : model.settings().importer["animations"]["animationWrapMode"];
    const bool is_legacy = model.settings().animation_type == AnimationType::legacy;
    clip.loops = is_legacy ? wrap_mode_loops(wrap) : cut.settings["loopTime"].flag();
    clip.loops |= scene.takes[cut.take_index].loops;
    clip.events = read_events(cut.settings["events"], clip.duration);
    return clip;
}

} // namespace

std::vector<Clip> read_takes(const Library& library, const Asset& asset, const Model& model) {
    const bool has_blend_shapes = std::ranges::any_of(model.hierarchy().meshes, &MeshSource::has_blend_shapes);
    Report already_reported;
    const ImportedScene scene = read_model_file({.library = library,
                                                 .asset = asset,
                                                 .report = already_reported,
                                                 .wants_geometry = has_blend_shapes,
                                                 .wants_animation = true});
    // Only the keys of the latest take are kept, since the clips of one take follow each other.
    uint32_t take = no_index;
    ImportedAnimation::Keys keys;
    std::vector<Clip> clips;
    for (const ModelClip& cut : model.clips()) {
        if (std::exchange(take, cut.take_index) != cut.take_index) keys = scene.animation->keys(take);
        Clip& clip = clips.emplace_back(describe(scene, asset, model, cut));
        if (complete_curves(TakeSampler(scene, model, cut, keys, clip).sample(), clip))
            library.report().warn(Code::repaired, {asset.source, clip.name},
                                  "a take's frames that are not finite numbers were left out");
        if (keys.animates_cameras_or_lights)
            library.report().warn(Code::not_converted, {asset.source, clip.name},
                                  "a take's curves on the settings of a camera or light are not converted");
    }
    return clips;
}

} // namespace unprefab
