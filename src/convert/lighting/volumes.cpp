#include "convert/lighting/volumes.hpp"

#include "assets/script.hpp"
#include "convert/safe_numbers.hpp"

namespace unprefab {
namespace {

/// Absent unless the profile overrides it.
Value overridden(Value parameter) {
    if (!parameter["m_OverrideState"].or_else(parameter["overrideState"]).flag()) return {};
    return parameter["m_Value"].or_else(parameter["value"]);
}

std::optional<float> overridden_number(Value parameter) {
    constexpr float largest = 100;
    const Value value = overridden(parameter);
    return value ? std::optional(bounded(value, 0, -largest, largest)) : std::nullopt;
}

/// Unity names an effect's object after its class, but not in its templates.
std::string class_of_effect(const Library& library, const Object& effect) {
    if (!effect.name().empty()) return std::string(effect.name());
    const std::string name = library.scripts().class_of(effect).name;
    return name.empty() ? "unnamed effect" : name;
}

void read_effect(std::string_view name, Value fields, PostProcessVolume& volume) {
    using Tonemapper = PostProcessVolume::Tonemapper;
    if (name == "Bloom") {
        volume.bloom = {overridden_number(fields["intensity"]).value_or(0),
                        srgb_to_linear(overridden_number(fields["threshold"]).value_or(1))};
    } else if (name == "Tonemapping" || name == "ColorGrading") {
        if (const Value mode = overridden(fields["mode"].or_else(fields["tonemapper"])))
            volume.tonemapper = mode.integer() == 0   ? Tonemapper::none
                                : mode.integer() == 2 ? Tonemapper::aces
                                                      : Tonemapper::neutral;
    } else if (name == "Exposure" && !overridden(fields["mode"]).flag()) {
        volume.fixed_exposure = overridden_number(fields["fixedExposure"]).value_or(0) -
                                overridden_number(fields["compensation"]).value_or(0);
    } else if (name != "ColorAdjustments") {
        volume.other_effects.emplace_back(name);
    }
    if (name != "ColorAdjustments" && name != "ColorGrading") return;
    volume.post_exposure = overridden_number(fields["postExposure"]);
    for (const std::string_view grade : {"contrast", "saturation", "hueShift", "temperature"})
        if (overridden_number(fields[grade]).value_or(0) != 0) volume.other_effects.emplace_back(grade);
}

} // namespace

void convert_volume(SceneBuilder& builder, const Component& component) {
    const Library& library = builder.context.library;
    const Value fields = component.fields;
    if (!component.is_enabled() || fields["weight"].real(1) <= 0) return;
    PostProcessVolume volume{.node = component.owner,
                             .is_global = fields["m_IsGlobal"].or_else(fields["isGlobal"]).flag(),
                             .priority = finite_or_zero(fields["priority"].real())};
    builder.attempt(component.owner, [&] {
        const std::optional<ObjectKey> key = builder.hierarchy.asset_at(component, fields["sharedProfile"]);
        if (!key) return;
        const Object profile = library.read(*key);
        for (const Value reference : profile.fields["components"].or_else(profile.fields["settings"])) {
            const std::optional<ObjectKey> effect_key = library.resolve(*key->asset, reference);
            const Object effect = effect_key ? library.read(*effect_key) : Object();
            if (effect.fields["active"].flag() && effect.fields["enabled"]["value"].flag(true))
                read_effect(class_of_effect(library, effect), effect.fields, volume);
        }
        builder.scene.volumes.push_back(std::move(volume));
    });
}

} // namespace unprefab
