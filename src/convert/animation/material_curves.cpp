#include "convert/animation/material_curves.hpp"

#include "convert/material/graph_values.hpp"
#include "convert/material/origin.hpp"

#include <algorithm>

namespace unprefab {

struct MaterialCurves::Outcome {
    Terms base;
    Terms emission;
};

namespace {

bool is_curve_of(const PropertyCurve& curve, std::string_view property) {
    constexpr uint32_t known_bits = 0x0FFF'FFFF;
    return ((curve.name.hash ^ name_hash(property)) & known_bits) == 0;
}

/// Empty if the material has no such number or colour.
std::string_view property_of_curve(const MaterialOrigin& origin, const PropertyCurve& curve) {
    std::string_view found;
    const auto search = [&](const auto& properties) {
        for (const auto& entry : properties)
            if (is_curve_of(curve, entry.first)) found = entry.first;
    };
    if (const Shader* shader = origin.properties.shader()) {
        search(shader->properties);
    } else {
        // A material need not save a colour that is at its default.
        constexpr std::pair<std::string_view, bool> usual[] = {
            {"_BaseColor", {}}, {"_Color", {}}, {"_TintColor", {}}, {"_EmissionColor", {}}};
        search(usual);
        search(origin.saved.numbers);
        search(origin.saved.colors);
    }
    return found;
}

enum class Change { none, factor, map };

Change change_between(const Terms& before, const Terms& after, size_t channels) {
    Change change = Change::none;
    for (size_t i = 0; i < channels; ++i) {
        if (before[i].is_same_as(after[i])) continue;
        // A factor of zero has no map.
        const bool keeps_map =
            before[i].factor == 0 || after[i].factor == 0 || before[i].pattern().is_same_as(after[i].pattern());
        change = std::max(change, keeps_map ? Change::factor : Change::map);
    }
    return change;
}

Vec4 factors_of(const Terms& terms) {
    const Vec4 factors(terms[0].factor, terms[1].factor, terms[2].factor, terms[3].factor);
    return is_finite(factors) ? glm::max(factors, 0.0F) : Vec4(0);
}

} // namespace

MaterialCurves::MaterialCurves(const Material& material, std::span<const PropertyCurve* const> curves)
    : material_(material) {
    if (!material.origin) return;
    const Outcome rest = outcome({}, nullptr);
    for (int i = 0; i < 4; ++i)
        if (const Term& term = rest.base[i]; term.function && term.factor > 0)
            baked_gain_[i] = term.factor / fitted(term).factor;
    for (const PropertyCurve* curve : curves)
        if (const std::string_view property = property_of_curve(*material.origin, *curve);
            !property.empty() && !curve->curve.empty() && curve->component < 4)
            consider({curve, property}, rest);
}

void MaterialCurves::consider(const Driver& driver, const Outcome& rest) {
    const auto [lowest, highest] = std::ranges::minmax(driver.curve->curve.values);
    Change base = Change::none;
    Change emission = Change::none;
    // The last value tells what a curve is for even if it only holds the saved value.
    for (const float value : {lowest, highest, highest == 0 ? 0.5F : highest / 2}) {
        const Outcome changed = outcome({&driver, 1}, [&](const Driver&) { return value; });
        base = std::max(base, change_between(rest.base, changed.base, 4));
        emission = std::max(emission, change_between(rest.emission, changed.emission, 3));
    }
    // The alpha of an emission colour, for one, changes nothing, and goes with its other channels.
    const auto has_sibling = [&](const std::vector<const PropertyCurve*>& curves) {
        return std::ranges::count(curves, driver.curve->name.hash,
                                  [](const PropertyCurve* curve) { return curve->name.hash; }) != 0;
    };
    if (base == Change::map || emission == Change::map) return;
    const bool is_of_base = base == Change::factor || has_sibling(of_base_color);
    const bool is_of_emission = emission == Change::factor || has_sibling(of_emission);
    if (is_of_base) of_base_color.push_back(driver.curve);
    if (is_of_emission) of_emission.push_back(driver.curve);
    if (is_of_base || is_of_emission) drivers_.push_back(driver);
}

MaterialCurves::Outcome MaterialCurves::outcome(std::span<const Driver> drivers,
                                                const std::function<float(const Driver&)>& value_of) const {
    Properties values = material_.origin->properties;
    for (const Driver& driver : drivers) {
        Vec4 value = values.value(driver.property).value_or(driver.property == "_EmissionColor" ? Vec4(0) : Vec4(1));
        if (driver.curve->component == PropertyCurve::whole)
            value = Vec4(value_of(driver));
        else
            value[driver.curve->component] = value_of(driver);
        values.override(driver.property, value, driver.curve->component != PropertyCurve::whole);
    }
    std::optional<MapMaker> maps;
    const MaterialOrigin::Lowered lowered = material_.origin->lower(values, maps, nullptr, true);
    return {lowered.base, lowered.emission};
}

MaterialCurves::Factors MaterialCurves::at(float time) const {
    const Outcome now = outcome(drivers_, [&](const Driver& driver) { return driver.curve->curve.evaluate(time); });
    return {glm::min(factors_of(now.base) / baked_gain_, 1.0F), Vec3(factors_of(now.emission))};
}

float MaterialCurves::brightest_emission() const {
    if (of_emission.empty()) return 0;
    const Vec4 factors = factors_of(
        outcome(drivers_, [](const Driver& driver) { return std::ranges::max(driver.curve->curve.values); }).emission);
    return std::max({factors.r, factors.g, factors.b});
}

std::vector<ParameterCurve> parameter_curves(const Material& material, std::span<const PropertyCurve* const> curves) {
    using Kind = shading::Parameter::Kind;
    const Properties& properties = material.origin->properties;
    std::vector<ParameterCurve> found;
    uint32_t first = 0;
    for (const auto& [key, value] : material.shading->values) {
        const auto& [name, kind] = key;
        const ShaderProperty* declared = kind == Kind::tiling ? nullptr : properties.declared(name);
        for (const PropertyCurve* curve : curves) {
            if (kind == Kind::texture || kind == Kind::texel_size || curve->curve.empty() || curve->component > 3)
                continue;
            if (!is_curve_of(*curve, kind == Kind::tiling ? name + "_ST" : name)) continue;
            const int channel = kind == Kind::number ? 0 : std::max(curve->component, 0);
            const bool is_srgb = declared && as_shader_gets(properties, *declared, Vec4(0.5F))[channel] != 0.5F;
            if (std::ranges::count(found, first + channel, &ParameterCurve::parameter) == 0)
                found.push_back({curve, first + channel, is_srgb});
        }
        first += 4;
    }
    return found;
}

} // namespace unprefab
