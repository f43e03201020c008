#include "assets/animation/clip_readers.hpp"
#include "assets/library.hpp"
#include "assets/model/model.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <zlib.h>

#include "assets/field_table.hpp"

#include <algorithm>

namespace unprefab {
namespace {

constexpr size_t first_goal = 14;
/// A longer clip is sampled more sparsely.
constexpr float most_frames = 1 << 17;
constexpr float longest_clip = 1e6F;

bool has_keys(std::span<const Curve> curves) {
    return !std::ranges::all_of(curves, &Curve::empty);
}

Vec3 evaluate(const std::array<Curve, 3>& curves, float time, Vec3 rest) {
    return {curves[0].evaluate(time, rest.x), curves[1].evaluate(time, rest.y), curves[2].evaluate(time, rest.z)};
}

/// In the order Z-X-Y.
Vec3 euler_degrees(Quat rotation) {
    const Mat3 axes = glm::mat3_cast(rotation);
    return glm::degrees(Vec3(std::asin(std::clamp(-axes[2].y, -1.0F, 1.0F)), std::atan2(axes[2].x, axes[2].z),
                             std::atan2(axes[0].y, axes[1].y)));
}

template <class Visit>
void for_each_curve(Clip& clip, Visit visit) {
    for (TransformCurves& curves : clip.transforms)
        for (const std::span<Curve> group :
             {std::span<Curve>(curves.position), {curves.rotation}, {curves.euler}, {curves.scale}})
            std::ranges::for_each(group, visit);
    for (PropertyCurve& property : clip.properties) visit(property.curve);
    std::ranges::for_each(clip.muscles, visit);
}

/// A legacy clip runs to its last key, whatever its settings say.
void set_clock(Clip& clip, bool is_legacy) {
    float start = clip.settings["m_StartTime"].real();
    float stop = clip.settings["m_StopTime"].real();
    if (is_legacy || !(stop > start) || !std::isfinite(stop - start)) {
        start = stop = 0;
        for_each_curve(clip,
                       [&](const Curve& curve) { stop = std::max(stop, curve.empty() ? 0 : curve.times.back()); });
    }
    clip.duration = stop - start;
    if (clip.duration > longest_clip)
        fail(Code::limit_exceeded, "the clip {} is longer than the limit of {} seconds", clip.name, longest_clip);
    if (start == 0) return;
    for_each_curve(clip, [&](Curve& curve) {
        for (float& time : curve.times) time -= start;
        curve.repair();
    });
}

Clip read_clip_object(const Library& library, ObjectKey key) {
    const Object object = library.read(key);
    object.require_class(ClassId::animation_clip, "an AnimationClip");
    const Value fields = object.fields;
    Clip clip{.key = key, .name = std::string(object.name())};
    if (const float rate = fields["m_SampleRate"].real(); std::isnormal(rate) && rate > 0) clip.frame_rate = rate;

    // The parsed keys are many times the size of the curves, so only the flags are kept.
    const auto arena = std::make_shared<Arena>();
    std::vector<Value> flags;
    for (const Value member : fields["m_AnimationClipSettings"].or_else(fields["m_MuscleClip"]).children())
        if (member.kind() == Value::Kind::plain || member.kind() == Value::Kind::number)
            flags.push_back(Value::of_real(member.number()).named(arena->copy(member.key())));
    clip.settings = Value::of_map(arena->copy(flags));
    clip.arena = arena;

    TransformTable transforms;
    read_authored_curves(fields, transforms, clip);
    if (transforms.empty() && clip.properties.empty() && clip.muscles.empty())
        read_baked_curves(fields, transforms, clip);
    if (complete_curves(std::move(transforms), clip))
        library.report().warn(Code::repaired, {key.asset->source, clip.name},
                              "a clip's keys were put in order, and those that are not finite numbers were left out");

    const bool is_legacy = fields["m_Legacy"].flag(fields["m_AnimationType"].integer() == 1);
    set_clock(clip, is_legacy);
    clip.loops = is_legacy ? wrap_mode_loops(fields["m_WrapMode"]) : clip.settings["m_LoopTime"].flag();
    report_unused_fields(library.report(), object);
    clip.events = read_events(fields["m_Events"], 1);
    return clip;
}

} // namespace

uint32_t name_hash(std::string_view text, uint32_t before) {
    return text.empty() ? before : crc32_z(before, as_bytes(text).data(), text.size());
}

Quat euler_rotation(Vec3 degrees, EulerOrder order) {
    constexpr std::string_view orders[] = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    Quat rotation(1, 0, 0, 0);
    for (const char letter : orders[static_cast<size_t>(order)]) {
        Vec3 axis(0);
        axis[letter - 'x'] = 1;
        rotation = glm::angleAxis(glm::radians(degrees[letter - 'x']), axis) * rotation;
    }
    return rotation;
}

Vec3 TransformCurves::position_at(float time, Vec3 rest) const {
    return unprefab::evaluate(position, time, rest);
}

Vec3 TransformCurves::scale_at(float time, Vec3 rest) const {
    return unprefab::evaluate(scale, time, rest);
}

Quat TransformCurves::rotation_at(float time, Quat rest) const {
    if (has_keys(rotation))
        return glm::normalize(Quat(rotation[3].evaluate(time, rest.w), rotation[0].evaluate(time, rest.x),
                                   rotation[1].evaluate(time, rest.y), rotation[2].evaluate(time, rest.z)));
    if (!has_keys(euler)) return rest;
    const bool is_whole = std::ranges::none_of(euler, &Curve::empty);
    return euler_rotation(unprefab::evaluate(euler, time, is_whole ? Vec3(0) : euler_degrees(rest)), euler_order);
}

Transform TransformCurves::evaluate(float time, const Transform& rest) const {
    return {position_at(time, rest.position), rotation_at(time, rest.rotation), scale_at(time, rest.scale)};
}

const TransformCurves* Clip::find_transform(uint32_t path_hash) const {
    const auto found = std::ranges::lower_bound(transforms, path_hash, {},
                                                [](const TransformCurves& curves) { return curves.path.hash; });
    return found != transforms.end() && found->path.hash == path_hash ? &*found : nullptr;
}

bool Clip::has_muscles() const {
    return !muscles.empty() && has_keys(std::span(muscles).subspan(first_goal));
}

std::vector<float> Clip::frame_times() const {
    // A last frame that rounding alone puts before the end is the end.
    constexpr double least_gap = 0.01;
    const double rate = std::min(frame_rate, most_frames / duration);
    std::vector<float> times{0};
    for (int frame = 1; frame < duration * rate - least_gap; ++frame) times.push_back(static_cast<float>(frame / rate));
    if (duration > times.back()) times.push_back(duration);
    return times;
}

std::vector<ClipEvent> read_events(Value events, float time_scale) {
    std::vector<ClipEvent> result;
    for (const Value event : events)
        result.push_back({event["time"].real() * time_scale, std::string(event["functionName"].text()),
                          std::string(event["data"].text()), event["floatParameter"].real(),
                          event["intParameter"].integer()});
    return result;
}

bool wrap_mode_loops(Value wrap_mode) {
    constexpr int64_t loop = 2;
    constexpr int64_t ping_pong = 4;
    return wrap_mode.integer() == loop || wrap_mode.integer() == ping_pong;
}

bool complete_curves(TransformTable transforms, Clip& clip) {
    for (auto& [hash, curves] : transforms) clip.transforms.push_back(std::move(curves));
    bool was_wrong = false;
    for_each_curve(clip, [&](Curve& curve) { was_wrong |= curve.repair(); });
    return was_wrong;
}

const Clip& ClipCache::load_clip(const Library& library, ObjectKey key) {
    return in_file(key.asset->source, [&]() -> const Clip& {
        const Model* model = library.model(*key.asset);
        if (!model)
            return objects_.get(key, [&] {
                Clip clip = read_clip_object(library, key);
                library.report().count("decoded clips", true);
                return clip;
            });
        const std::vector<Clip>& takes = takes_.get(key.asset->index, [&] {
            std::vector<Clip> clips = read_takes(library, *key.asset, *model);
            library.report().count("decoded clips", true, clips.size());
            return clips;
        });
        const auto found = std::ranges::find(takes, key, &Clip::key);
        if (found == takes.end()) fail(Code::unresolved_object, "the model has no clip with fileID {}", key.id);
        return *found;
    });
}

} // namespace unprefab
