#include "convert/extract/animations.hpp"

#include "convert/context.hpp"
#include "convert/extract/references.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// A build keeps only the hash of a path or a property. The empty path, that of the root, has the hash 0.
void write_curve_name(JsonWriter& json, std::string_view key, const CurveName& name) {
    if (name.text.empty() && name.hash != 0)
        json.member(fmt::format("{}_hash", key), name.hash);
    else
        json.member(key, name.text);
}

void begin_binding(JsonWriter& json, const CurveName& path, ClassId class_id, const CurveName& property) {
    write_curve_name(json.begin_object(), "path", path);
    write_curve_name(json.member("class", class_name(class_id)), "property", property);
}

/// Ends the binding's object.
void write_keys(JsonWriter& json, const Curve& curve) {
    json.key("times").array(curve.times).key("values").array(curve.values);
    const auto write_part = [&](std::string_view key, float Curve::Tangents::* part) {
        json.key(key).begin_array();
        for (const Curve::Tangents& tangents : curve.tangents) json.value(tangents.*part);
        json.end_array();
    };
    const auto is_weighted = [](const Curve::Tangents& tangents) {
        return tangents.in_weight != Curve::plain_weight || tangents.out_weight != Curve::plain_weight;
    };
    if (!curve.tangents.empty()) {
        write_part("in_slopes", &Curve::Tangents::in_slope);
        write_part("out_slopes", &Curve::Tangents::out_slope);
    }
    if (std::ranges::any_of(curve.tangents, is_weighted)) {
        write_part("in_weights", &Curve::Tangents::in_weight);
        write_part("out_weights", &Curve::Tangents::out_weight);
    }
    json.end_object();
}

void write_transform_curves(JsonWriter& json, const TransformCurves& curves) {
    constexpr std::array orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    const std::pair<std::string_view, std::span<const Curve>> groups[] = {{"m_LocalPosition", curves.position},
                                                                          {"m_LocalRotation", curves.rotation},
                                                                          {"localEulerAngles", curves.euler},
                                                                          {"m_LocalScale", curves.scale}};
    for (const auto& [name, group] : groups) {
        for (size_t axis = 0; axis < group.size(); ++axis) {
            if (group[axis].empty()) continue;
            begin_binding(json, curves.path, ClassId::transform,
                          CurveName::of(fmt::format("{}.{}", name, "xyzw"[axis])));
            if (group.data() == curves.euler.data())
                json.member("order", orders[static_cast<size_t>(curves.euler_order)]);
            write_keys(json, group[axis]);
        }
    }
}

void write_curves(JsonWriter& json, const Clip& clip) {
    constexpr std::array kinds{"field", "blend_shape", "material"};
    json.key("curves").begin_array();
    for (const TransformCurves& curves : clip.transforms) write_transform_curves(json, curves);
    for (const PropertyCurve& property : clip.properties) {
        if (property.kind == PropertyCurve::Kind::reference) continue;
        begin_binding(json, property.path, property.class_id, property.name);
        json.member("kind", kinds[static_cast<size_t>(property.kind)]);
        if (property.component != PropertyCurve::whole) json.member("component", property.component);
        write_keys(json, property.curve);
    }
    for (size_t index = 0; index < clip.muscles.size(); ++index) {
        if (clip.muscles[index].empty()) continue;
        begin_binding(json, {}, ClassId::animator, CurveName::of(muscle_names()[index]));
        write_keys(json, clip.muscles[index]);
    }
    json.end_array();
}

void write_frames(JsonWriter& json, const ExtractTask& task, const ExtractItem& item, const Clip& clip,
                  const PropertyCurve& property) {
    const auto& keys = property.references;
    json.key("frames").begin_array();
    for (size_t key = 0; key < keys.size(); ++key) {
        const auto& [time, reference] = keys[key];
        const float end = key + 1 < keys.size() ? keys[key + 1].first : clip.duration;
        json.begin_object().member("time", time).member("duration", std::max(end - time, 0.0F));
        write_target(json, task, item, *item.key.asset, reference);
        json.end_object();
    }
    json.end_array();
}

} // namespace

ObjectKey input_of_animation(Context& context, ObjectKey clip) {
    return context.library.model(*clip.asset) ? ObjectKey{clip.asset} : clip;
}

void write_animation(ExtractTask& task, const ExtractItem& item) {
    const Clip& clip = task.clips.load_clip(task.context.library, item.key);
    JsonWriter json;
    json.begin_object().member("name", item.name).member("duration", clip.duration);
    json.member("frame_rate", clip.frame_rate).member("loops", clip.loops);
    write_curves(json, clip);
    json.key("swaps").begin_array();
    for (const PropertyCurve& property : clip.properties) {
        if (property.kind != PropertyCurve::Kind::reference) continue;
        const bool is_built_sprite = property.class_id == ClassId::sprite_renderer && property.name.hash == 0;
        begin_binding(json, property.path, property.class_id,
                      is_built_sprite ? CurveName::of("m_Sprite") : property.name);
        write_frames(json, task, item, clip, property);
        json.end_object();
    }
    json.end_array().key("events").begin_array();
    for (const ClipEvent& event : clip.events) {
        json.begin_object().member("time", event.time).member("function", event.function).member("string", event.text);
        json.member("float", event.number).member("int", event.integer).end_object();
    }
    task.write(item, json.end_array().end_object());
}

} // namespace unprefab
