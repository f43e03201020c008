#include "assets/animation/clip_readers.hpp"
#include "base/error.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace unprefab {
namespace {

// A binding's `attribute` on a Transform, and its `customType` elsewhere.
enum class TransformPart { position = 1, rotation, scale, euler };
enum class CustomType { muscle = 8, blend_shape = 20, material = 22 };

constexpr size_t most_curves_of_a_binding = 4;

/// A streamed key holds the cubic that runs from it to its curve's next key, highest power first.
using Cubic = std::array<float, 4>;

void add_streamed_key(Curve& curve, float time, const Cubic& cubic, const Cubic& before) {
    Curve::Tangents tangents{.out_slope = cubic[2]};
    if (!curve.empty()) {
        const float elapsed = time - curve.times.back();
        const bool is_step = before[0] == 0 && before[1] == 0 && before[2] == 0 && before[3] != cubic[3];
        tangents.in_slope = is_step ? INFINITY : (3 * before[0] * elapsed + 2 * before[1]) * elapsed + before[2];
    }
    curve.times.push_back(time);
    curve.values.push_back(cubic[3]);
    curve.tangents.push_back(tangents);
}

/// Frames of a time, a count and that many keys, each a curve's number and a Cubic. The first frame lies at the
/// lowest float and gives each curve its first value; the last lies at infinity.
void read_streamed(const std::vector<uint32_t>& words, std::span<Curve> curves) {
    constexpr size_t key_size = 5;
    constexpr float outside = 1e30F;
    std::vector<Cubic> latest(curves.size());
    for (size_t at = 0; at + 2 <= words.size();) {
        const auto time = std::bit_cast<float>(words[at]);
        const size_t count = words[at + 1];
        at += 2;
        if (count > (words.size() - at) / key_size)
            fail(Code::damaged, "a frame of a streamed clip has {} keys, more than the rest of it can hold", count);
        for (const size_t end = at + count * key_size; at < end; at += key_size) {
            const size_t index = words[at];
            if (index >= curves.size())
                fail(Code::damaged, "a streamed key is for curve {} of {}", index, curves.size());
            if (time > outside) continue;
            const auto cubic =
                std::bit_cast<Cubic>(std::array{words[at + 1], words[at + 2], words[at + 3], words[at + 4]});
            if (!(time < -outside)) add_streamed_key(curves[index], time, cubic, latest[index]);
            latest[index] = cubic;
        }
    }
    for (size_t i = 0; i < curves.size(); ++i)
        if (curves[i].empty()) curves[i] = {{0}, {latest[i][3]}};
}

void read_dense(Value dense, std::span<Curve> curves) {
    const std::vector<float> samples = dense["m_SampleArray"].numbers<float>();
    const double begin = dense["m_BeginTime"].number();
    const double rate = dense["m_SampleRate"].number();
    for (size_t at = 0; at < samples.size() && !curves.empty(); ++at) {
        const size_t frame = at / curves.size();
        Curve& curve = curves[at % curves.size()];
        curve.times.push_back(rate > 0 ? static_cast<float>(begin + static_cast<double>(frame) / rate) : NAN);
        curve.values.push_back(samples[at]);
    }
}

/// In the order in which the bindings use them.
std::vector<Curve> read_all(Value data, size_t binding_count) {
    const Value stream = data["m_StreamedClip"];
    const size_t streamed = size_t{static_cast<uint32_t>(stream["curveCount"].integer())} +
                            static_cast<uint16_t>(stream["discreteCurveCount"].integer());
    const size_t dense = static_cast<uint32_t>(data["m_DenseClip"]["m_CurveCount"].integer());
    if (std::max(streamed, dense) > binding_count * most_curves_of_a_binding)
        fail(Code::damaged, "a clip has {} curves for {} bindings", std::max(streamed, dense), binding_count);
    std::vector<Curve> curves(streamed + dense);
    read_streamed(stream["data"].numbers<uint32_t>(), std::span(curves).first(streamed));
    read_dense(data["m_DenseClip"], std::span(curves).subspan(streamed));
    for (const float value : data["m_ConstantClip"]["data"].numbers<float>()) curves.push_back({{0}, {value}});
    return curves;
}

std::span<Curve> transform_group(Value binding, TransformTable& transforms) {
    const auto path = static_cast<uint32_t>(binding["path"].integer());
    TransformCurves& curves = transforms[path];
    curves.path.hash = path;
    switch (static_cast<TransformPart>(binding["attribute"].integer())) {
    case TransformPart::position: return curves.position;
    case TransformPart::rotation: return curves.rotation;
    case TransformPart::scale: return curves.scale;
    case TransformPart::euler: break;
    }
    if (const int64_t order = binding["customType"].integer(); order >= 0 && order <= static_cast<int>(EulerOrder::zyx))
        curves.euler_order = static_cast<EulerOrder>(order);
    return curves.euler;
}

PropertyCurve property_of(Value binding, ClassId class_id) {
    // Above a material property's hash: two bits for the component, one for a colour, and one for a single number.
    constexpr int component_shift = 28;
    constexpr uint32_t single_number = 1U << 31;
    const auto attribute = static_cast<uint32_t>(binding["attribute"].integer());
    const auto type = static_cast<CustomType>(binding["customType"].integer());
    PropertyCurve property{{static_cast<uint32_t>(binding["path"].integer())}, class_id};
    property.name.hash = attribute;
    if (binding["isPPtrCurve"].flag()) {
        property.kind = PropertyCurve::Kind::reference;
    } else if (type == CustomType::blend_shape) {
        property.kind = PropertyCurve::Kind::blend_shape;
    } else if (type == CustomType::material) {
        property.kind = PropertyCurve::Kind::material;
        if (!(attribute & single_number)) property.component = static_cast<int>((attribute >> component_shift) & 3);
    }
    return property;
}

/// Before Unity 5.6 there was no UpperChest, whose three muscles now come at this index.
size_t muscle_index(size_t saved, size_t index_array_size) {
    constexpr size_t upper_chest = 48;
    constexpr size_t largest_old_array = 155;
    return index_array_size != 0 && index_array_size <= largest_old_array && saved >= upper_chest ? saved + 3 : saved;
}

} // namespace

void read_baked_curves(Value fields, TransformTable& transforms, Clip& clip) {
    const Value muscle_clip = fields["m_MuscleClip"];
    const Value bindings = fields["m_ClipBindingConstant"]["genericBindings"];
    std::vector<Curve> curves = read_all(muscle_clip["m_Clip"]["data"].or_else(muscle_clip["m_Clip"]), bindings.size());
    if (curves.empty()) return;
    size_t next = 0;
    const auto take = [&](std::span<Curve> into) {
        if (into.size() > curves.size() - next)
            fail(Code::damaged, "a clip's bindings need more than its {} curves", curves.size());
        for (Curve& curve : into) curve = std::move(curves[next++]);
    };
    for (const Value binding : bindings) {
        const auto class_id = static_cast<ClassId>(binding["typeID"].or_else(binding["classID"]).integer());
        const auto attribute = static_cast<uint32_t>(binding["attribute"].integer());
        const size_t muscle = muscle_index(attribute, muscle_clip["m_IndexArray"].size());
        const bool is_muscle = static_cast<CustomType>(binding["customType"].integer()) == CustomType::muscle;
        if (class_id == ClassId::transform && attribute != 0 && attribute <= static_cast<int>(TransformPart::euler)) {
            take(transform_group(binding, transforms));
        } else if (class_id == ClassId::animator && is_muscle && muscle < Clip::muscle_count) {
            clip.muscles.resize(Clip::muscle_count);
            take({&clip.muscles[muscle], 1});
        } else {
            PropertyCurve& property = clip.properties.emplace_back(property_of(binding, class_id));
            take({&property.curve, 1});
            if (property.kind != PropertyCurve::Kind::reference) continue;
            // Its values count the clip's list of references.
            const Curve indices = std::exchange(property.curve, {});
            for (size_t key = 0; key < indices.times.size(); ++key)
                if (const float index = indices.values[key];
                    index >= 0 && index < UINT16_MAX && std::isfinite(indices.times[key]))
                    property.references.emplace_back(
                        indices.times[key],
                        Reference::of(fields["m_ClipBindingConstant"]["pptrCurveMapping"].at(std::lround(index))));
        }
    }
}

} // namespace unprefab
