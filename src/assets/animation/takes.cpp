#include "assets/animation/clip_readers.hpp"
#include "assets/library.hpp"
#include "assets/model/blend_shapes.hpp"
#include "assets/model/clips.hpp"
#include "assets/model/model.hpp"
#include "assets/model/outline.hpp"

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

constexpr float default_frame_rate = 30;

/// The curves that a take has for one node or blend shape.
struct Animated {
    std::set<std::string_view> properties;
    /// Those that are not constant.
    std::vector<const ufbx_anim_curve*> curves;
};

/// By `element_id`.
using AnimatedElements = std::map<uint32_t, Animated>;

bool varies(const ufbx_anim_curve& curve) {
    return std::ranges::any_of(curve.keyframes, [&](const ufbx_keyframe& key) {
        return key.value != curve.keyframes[0].value || key.left.dy != 0 || key.right.dy != 0;
    });
}

AnimatedElements animated_elements(const ufbx_anim_stack& take) {
    AnimatedElements elements;
    for (const ufbx_anim_layer* layer : take.layers)
        for (const ufbx_anim_prop& property : layer->anim_props)
            for (const ufbx_anim_curve* curve : property.anim_value->curves) {
                if (!curve || curve->keyframes.count == 0) continue;
                Animated& animated = elements[property.element->element_id];
                animated.properties.insert(text_of(property.prop_name));
                if (varies(*curve)) animated.curves.push_back(curve);
            }
    return elements;
}

Curve curve_of(const std::vector<float>& times, std::vector<float> values) {
    if (std::ranges::count(values, values.front()) == std::ssize(values)) return {{0}, {values.front()}};
    return {times, std::move(values)};
}

bool has_steps(const ufbx_anim_curve* curve) {
    return std::ranges::adjacent_find(curve->keyframes, [](const ufbx_keyframe& key, const ufbx_keyframe& next) {
               return key.interpolation <= UFBX_INTERPOLATION_CONSTANT_NEXT && key.value != next.value;
           }) != curve->keyframes.end();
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
    TakeSampler(const ufbx_scene& scene, const Model& model, const ModelClip& cut, const AnimatedElements& elements,
                Clip& clip)
        : scene_(scene), model_(model), space_(scene, model.settings()), cut_(cut),
          take_(*scene.anim_stacks[cut.stack]), elements_(elements), clip_(clip), frames_(clip.frame_times()) {}

    TransformTable sample() {
        std::set<std::string_view> masked;
        if (model_.settings().animation_type != AnimationType::humanoid)
            for (const Value entry : cut_.settings["transformMask"])
                if (entry["weight"].real(1) == 0) masked.insert(entry["path"].text());
        for (const ModelNode& node : model_.outline().nodes) {
            const std::string_view path = node.relative_path();
            if (node.source == no_place || masked.contains(path)) continue;
            const ufbx_node& source = *scene_.nodes[node.source];
            sample_transform(source, node.local, CurveName::of(path));
            if (node.mesh == no_place) continue;
            const MeshSource& mesh = model_.outline().meshes[node.mesh];
            if (mesh.has_blend_shapes) sample_blend_shapes(*source.mesh, CurveName::of(path));
            if (model_.settings().import_visibility) sample_visibility(source, mesh, CurveName::of(path));
        }
        return std::move(transforms_);
    }

private:
    const Animated* find(const ufbx_element& element) const {
        const auto found = elements_.find(element.element_id);
        return found == elements_.end() ? nullptr : &found->second;
    }

    /// The frames, the keys between them, and the last moment of each value that is held over several frames.
    std::vector<float> times_of(const Animated& animated) const {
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
        for (const ufbx_anim_curve* curve : animated.curves) {
            const ufbx_keyframe* previous = nullptr;
            for (const ufbx_keyframe& key : curve->keyframes) {
                add(key.time);
                if (previous && previous->interpolation == UFBX_INTERPOLATION_CONSTANT_PREV &&
                    (key.time - previous->time) * rate > long_hold)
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

    void sample_transform(const ufbx_node& node, const Transform& rest, CurveName path) {
        const Animated* own = find(node.element);
        Animated animated = own ? *own : Animated();
        const bool undoes_parent_scale = node.parent && node.inherit_mode == UFBX_INHERIT_MODE_IGNORE_PARENT_SCALE;
        if (const Animated* parent = undoes_parent_scale ? find(node.parent->element) : nullptr;
            parent && parent->properties.contains(UFBX_Lcl_Scaling)) {
            animated.properties.insert(UFBX_Lcl_Scaling);
            animated.curves.insert(animated.curves.end(), parent->curves.begin(), parent->curves.end());
        }
        if (animated.properties.empty()) return;

        const std::vector<float> times = times_of(animated);
        std::vector<Transform> poses;
        poses.reserve(times.size());
        for (const float time : times) {
            Transform pose = space_.local_transform(node, &take_, take_time(time));
            if (!poses.empty() && glm::dot(pose.rotation, poses.back().rotation) < 0) pose.rotation = -pose.rotation;
            poses.push_back(pose);
        }
        // Pivots and offsets can make one property move another.
        const auto is_keyed = [&](std::string_view property, auto part) {
            return animated.properties.contains(property) ||
                   std::ranges::any_of(poses, [&](const Transform& pose) { return pose.*part != rest.*part; });
        };
        TransformCurves curves{std::move(path)};
        if (is_keyed(UFBX_Lcl_Translation, &Transform::position))
            fill(curves.position, times, poses, &Transform::position);
        if (is_keyed(UFBX_Lcl_Rotation, &Transform::rotation))
            fill(curves.rotation, times, poses, &Transform::rotation);
        if (is_keyed(UFBX_Lcl_Scaling, &Transform::scale)) fill(curves.scale, times, poses, &Transform::scale);
        if (std::ranges::none_of(animated.curves, has_steps))
            for (const std::span<Curve> group : {std::span<Curve>(curves.position), {curves.rotation}, {curves.scale}})
                std::ranges::for_each(group, smooth_frames);
        transforms_.emplace(curves.path.hash, std::move(curves));
    }

    template <class Evaluate>
    Curve sample_number(const Animated& animated, Evaluate evaluate) const {
        const std::vector<float> times = times_of(animated);
        std::vector<float> values;
        values.reserve(times.size());
        for (const float time : times) values.push_back(static_cast<float>(evaluate(take_time(time))));
        return curve_of(times, std::move(values));
    }

    void sample_blend_shapes(const ufbx_mesh& mesh, const CurveName& path) {
        for (const ufbx_blend_channel* channel : blend_channels_of(mesh)) {
            const Animated* animated = find(channel->element);
            if (!animated) continue;
            clip_.properties.push_back({path, ClassId::skinned_mesh_renderer, PropertyCurve::Kind::blend_shape,
                                        CurveName::of(text_of(channel->name)), PropertyCurve::whole,
                                        sample_number(*animated, [&](double time) {
                                            return ufbx_evaluate_blend_weight(take_.anim, channel, time) * percent;
                                        })});
        }
    }

    void sample_visibility(const ufbx_node& node, const MeshSource& mesh, const CurveName& path) {
        const Animated* animated = find(node.element);
        if (!animated || !animated->properties.contains("Visibility")) return;
        Curve curve = sample_number(*animated, [&](double time) {
            return ufbx_evaluate_prop(take_.anim, &node.element, "Visibility", time).value_real > 0;
        });
        // Exporters key it on every node that they bake.
        if (curve.values.size() == 1 && (curve.values[0] != 0) == node.visible) return;
        curve.tangents.assign(curve.times.size(), {INFINITY, INFINITY});
        clip_.properties.push_back({path, mesh.is_deformed() ? ClassId::skinned_mesh_renderer : ClassId::mesh_renderer,
                                    PropertyCurve::Kind::field, CurveName::of("m_Enabled"), PropertyCurve::whole,
                                    std::move(curve)});
    }

    const ufbx_scene& scene_;
    const Model& model_;
    ModelSpace space_;
    const ModelClip& cut_;
    const ufbx_anim_stack& take_;
    const AnimatedElements& elements_;
    Clip& clip_;
    std::vector<float> frames_;
    TransformTable transforms_;
};

Clip describe(const ufbx_scene& scene, const Asset& asset, const Model& model, const ModelClip& cut) {
    const auto duration = static_cast<float>(cut.end - cut.begin);
    const auto rate = static_cast<float>(scene.settings.frames_per_second);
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
    clip.events = read_events(cut.settings["events"], clip.duration);
    return clip;
}

bool animates_optics(const ufbx_scene& scene, const AnimatedElements& elements) {
    return std::ranges::any_of(elements, [&](const auto& entry) {
        const ufbx_element_type type = scene.elements[entry.first]->type;
        return (type == UFBX_ELEMENT_CAMERA || type == UFBX_ELEMENT_LIGHT) && !entry.second.curves.empty();
    });
}

} // namespace

std::vector<Clip> read_takes(const Library& library, const Asset& asset, const Model& model) {
    const bool has_blend_shapes = std::ranges::any_of(model.outline().meshes, &MeshSource::has_blend_shapes);
    const ModelScene scene = load_model_scene(library, asset, {.geometry = has_blend_shapes, .animation = true});
    std::map<uint32_t, AnimatedElements> takes;
    std::vector<Clip> clips;
    for (const ModelClip& cut : model.clips()) {
        const auto [take, is_new] = takes.try_emplace(cut.stack);
        if (is_new) take->second = animated_elements(*scene->anim_stacks[cut.stack]);
        Clip& clip = clips.emplace_back(describe(*scene, asset, model, cut));
        if (complete_curves(TakeSampler(*scene, model, cut, take->second, clip).sample(), clip))
            library.report().warn(Code::repaired, {asset.source, clip.name},
                                  "a take's frames that are not finite numbers were left out");
        if (animates_optics(*scene, take->second))
            library.report().warn(Code::not_converted, {asset.source, clip.name},
                                  "a take's curves on the settings of a camera or light are not converted");
    }
    return clips;
}

} // namespace unprefab
