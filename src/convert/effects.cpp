#include "convert/effects.hpp"

#include "assets/fields.hpp"
#include "convert/mesh/draw.hpp"
#include "formats/value_json.hpp"
#include "formats/value_math.hpp"
#include "scene/permanent_id.hpp"

#include "convert/safe_numbers.hpp"
#include "convert/side_files.hpp"
#include "convert/source_asset.hpp"

#include <algorithm>

namespace unprefab {
namespace {

std::vector<CurveKey> curve_keys(Value curve, float scale = 1) {
    std::vector<CurveKey> keys;
    for (const Value key : curve["m_Curve"])
        keys.push_back({key["time"].real(), scale * key["value"].real(), scale * key["inSlope"].real(),
                        scale * key["outSlope"].real()});
    return keys;
}

void write_curve(FieldTree& tree, Value curve, float scale = 1) {
    tree.begin_array();
    for (const CurveKey& key : curve_keys(curve, scale))
        tree.value(Vec4(key.time, key.value, key.in_slope, key.out_slope));
    tree.end_array();
}

void write_gradient(FieldTree& tree, Value gradient) {
    constexpr int64_t most_keys = 8;
    const auto time = [&](std::string_view kind, int64_t i) {
        return gradient[fmt::format("{}time{}", kind, i)].real() / UINT16_MAX;
    };
    const auto color = [&](int64_t i) { return color_of(gradient[fmt::format("key{}", i)]); };
    tree.begin_object().key("colors").begin_array();
    for (int64_t i = 0; i < std::min(gradient["m_NumColorKeys"].integer(), most_keys); ++i)
        tree.value(Vec4(time("c", i), Vec3(color(i))));
    tree.end_array().key("alphas").begin_array();
    for (int64_t i = 0; i < std::min(gradient["m_NumAlphaKeys"].integer(), most_keys); ++i)
        tree.value(Vec2(time("a", i), color(i).a));
    tree.end_array().member("stepped", gradient["m_Mode"].integer() == 1).end_object();
}

/// Unity saves all four forms of a number, and `minMaxState` says which one counts.
void write_varying_number(FieldTree& tree, Value field) {
    enum State { constant, curve, two_curves, two_constants };
    const float scalar = field["scalar"].real();
    const int64_t state = field["minMaxState"].integer();
    // Before Unity 5.6 constants were the first keys of the curves.
    const bool is_old = !field["minScalar"];
    const auto old_constant = [&](std::string_view name) {
        return scalar * field[name]["m_Curve"].at(0)["value"].real(1);
    };
    if (state == constant) {
        tree.value(scalar);
        return;
    }
    tree.begin_object();
    if (state == curve) write_curve(tree.key("curve"), field["maxCurve"], scalar);
    if (state == two_curves) {
        write_curve(tree.key("min_curve"), field["minCurve"], scalar);
        write_curve(tree.key("max_curve"), field["maxCurve"], scalar);
    }
    if (state == two_constants)
        tree.member("min", is_old ? old_constant("minCurve") : field["minScalar"].real())
            .member("max", is_old ? old_constant("maxCurve") : scalar);
    tree.end_object();
}

void write_varying_color(FieldTree& tree, Value field) {
    enum State { color, gradient, two_colors, two_gradients, random_color };
    const int64_t state = field["minMaxState"].integer();
    if (state == color) {
        tree.value(color_of(field["maxColor"]));
        return;
    }
    tree.begin_object();
    if (state == gradient || state == random_color)
        write_gradient(tree.key(state == gradient ? "gradient" : "random_from"), field["maxGradient"]);
    if (state == two_colors) tree.member("min", color_of(field["minColor"])).member("max", color_of(field["maxColor"]));
    if (state == two_gradients) {
        write_gradient(tree.key("min_gradient"), field["minGradient"]);
        write_gradient(tree.key("max_gradient"), field["maxGradient"]);
    }
    tree.end_object();
}

/// Writes a component's settings under Unity's names, without what is switched off or unused.
class SettingsWriter {
public:
    SettingsWriter(const SceneBuilder& builder, const Component& component)
        : builder_(builder), component_(component) {}

    void write(FieldTree& tree, Value field) const {
        if (field["minMaxState"])
            return field["maxGradient"] ? write_varying_color(tree, field) : write_varying_number(tree, field);
        // Two modules give that name to a number that varies.
        if (field["m_Curve"] && !field["m_Curve"]["minMaxState"]) return write_curve(tree, field);
        if (field["fileID"] || field["m_PathID"]) return write_reference(tree, field);
        if (field.kind() == Value::Kind::list) {
            tree.begin_array();
            for (const Value item : field) write(tree, item);
            tree.end_array();
        } else if (field.kind() == Value::Kind::map) {
            tree.begin_object();
            for (const Value member : field)
                if (is_of_use(member)) write(tree.key(member.key()), member);
            tree.end_object();
        } else {
            add_fields(tree, field);
        }
    }

private:
    static bool is_of_use(Value member) {
        constexpr std::string_view bookkeeping[] = {"serializedVersion", "enabled", "m_ObjectHideFlags",
                                                    "m_GameObject"};
        const bool is_reference = member["fileID"] || member["m_PathID"];
        return std::ranges::count(bookkeeping, member.key()) == 0 && !member.key().starts_with("m_Prefab") &&
               member.key() != "m_CorrespondingSourceObject" && member["enabled"].flag(true) &&
               !(is_reference && Reference::of(member).is_null());
    }

    void write_reference(FieldTree& tree, Value field) const {
        std::optional<ObjectKey> asset;
        if (const ObjectIndex object = builder_.hierarchy.object_at(component_, field); object != no_object)
            tree.begin_reference().member("id", text_of(builder_.scene.nodes[object].id)).end_object();
        else if (builder_.attempt(component_.owner, [&] { asset = builder_.hierarchy.asset_at(component_, field); }) &&
                 asset)
            tree.begin_reference()
                .member("source", asset->asset->source)
                .member("file_id", std::to_string(asset->id))
                .end_object();
        else
            tree.null();
    }

    const SceneBuilder& builder_;
    const Component& component_;
};

std::shared_ptr<const Attachment> clip_of(SceneBuilder& builder, const Component& source) {
    // Unity 2023.2 moved the clip to m_Resource.
    Value reference = source.fields["m_audioClip"];
    if (Reference::of(reference).is_null()) reference = source.fields["m_Resource"];
    const std::optional<ObjectKey> key = builder.hierarchy.asset_at(source, reference);
    if (!key) return nullptr;
    return attach_sound(builder.context, *key);
}

ParticleRenderer particle_renderer(const SceneBuilder& builder, const Component& component) {
    using Mode = ParticleRenderer::Mode;
    const Mode mode = enum_of(component.fields["m_RenderMode"].or_else(Value::of_integer(0)), Mode::none, Mode::none);
    ParticleRenderer renderer{component.is_enabled() ? mode : Mode::none};
    if (mode == Mode::mesh) {
        SettingsWriter(builder, component).write(renderer.mesh_reference, component.fields["m_Mesh"]);
        // The line above has reported a mesh that is missing.
        Report().attempt(Level::info, {}, [&] {
            if (const auto key = builder.hierarchy.asset_at(component, component.fields["m_Mesh"]))
                renderer.mesh = source_asset(*key);
        });
    }
    renderer.length_scale = finite_or_zero(component.fields["m_LengthScale"].real(2));
    renderer.velocity_scale = finite_or_zero(component.fields["m_VelocityScale"].real());
    renderer.material = slot_material(builder, component, component.fields["m_Materials"].at(0));
    return renderer;
}

} // namespace

void convert_audio_source(SceneBuilder& builder, const Component& component) {
    const Value fields = component.fields;
    AudioSource source{
        .node = builder.add_helper(component, "audio"),
        .is_enabled = component.is_enabled(),
        .plays_on_awake = fields["m_PlayOnAwake"].flag(),
        .loops = fields["Loop"].flag(),
        .is_muted = fields["Mute"].flag(),
        .volume = fields["m_Volume"].real(1),
        .pitch = fields["m_Pitch"].real(1),
        .spatial_blend = fields["panLevelCustomCurve"]["m_Curve"].at(0)["value"].real(),
        .min_distance = fields["MinDistance"].real(1),
        .max_distance = fields["MaxDistance"].real(500),
        .doppler = fields["DopplerLevel"].real(1),
        .rolloff = static_cast<AudioSource::Rolloff>(std::clamp<int64_t>(fields["rolloffMode"].integer(), 0, 2))};
    builder.attempt(component.owner, [&] { source.clip = clip_of(builder, component); });
    if (source.rolloff == AudioSource::Rolloff::custom) source.rolloff_curve = curve_keys(fields["rolloffCustomCurve"]);
    builder.scene.audio_sources.push_back(std::move(source));
}

void convert_particle_system(SceneBuilder& builder, const Component& component) {
    ParticleSystem system{builder.add_helper(component, "particles")};
    SettingsWriter(builder, component).write(system.settings, component.fields);
    if (const Component* renderer = builder.hierarchy[component.owner].find(ClassId::particle_system_renderer))
        system.renderer = particle_renderer(builder, *renderer);
    builder.scene.particle_systems.push_back(std::move(system));
}

} // namespace unprefab
